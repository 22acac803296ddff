"""Play in each language, and a pseudo-language that shows what is untranslated or has no room."""

from playwright.sync_api import expect

from tests.kit.screens import PHONE, by_name
from tests.kit.serving import until
from tests.kit.tabletop import observation

SPEAKING = """
  localStorage.fullCall = "yes";
  window.spoken = [];
  speechSynthesis.getVoices = () => [{ lang: "en-GB", default: true }];
  speechSynthesis.speak = (sentence) => {
    spoken.push(`${sentence.lang} ${sentence.text}`);
    setTimeout(() => sentence.onend?.());
  };
"""
# The browser's locale, the question, a score as it is typed there, and the caller's words for it.
LANGUAGES = [
    ("en-GB", "I see 3 dice", "1,050", "A banked 1,050"),
    ("de-AT", "Ich sehe 3 Würfel", "1.050", "A schrieb 1.050"),
    ("fr-FR", "Je vois 3 dés", "1 050", "A a marqué 1\u202f050"),
    ("es-AR", "Veo 3 dados", "1.050", "¡A se plantó con 1.050"),
]
# The pseudo-language has no plain small vowels. Names of games, devices and months are not its words.
FAULTS = r"""() => {
  const names = /Farkle|Zilch|Greed|Bones|Kingdom Come|Macke|Cinq Mille|Diez Mil|Android/g;
  const given = /\S+:\d+|\w{3} \d+, \d{4}|\b(or|and)\b/g; // addresses, and the locale's dates and lists
  const faults = [];
  const top = [...document.querySelectorAll("dialog")].pop() ?? document.body;
  for (const part of top.querySelectorAll("*:not([lang], [translate=no], script, noscript)")) {
    const own = [...part.childNodes].filter((node) => node.nodeType === Node.TEXT_NODE && node.data.trim());
    const labels = ["aria-label", "title", "alt", "placeholder"].map((name) => part.getAttribute(name) ?? "");
    for (const text of [...own.map((node) => node.data), ...labels])
      if (/[aeiou]/.test(text.replace(names, "").replace(given, ""))) faults.push(`untranslated: ${text}`);
    if (!own.length || !part.checkVisibility() || part.closest(".unseen, svg, .scrolls, .paper")) continue;
    if (part.matches(".step small")) continue; // it ends in an ellipsis by design
    const holder = part.closest("button, .button, .choice") ?? part;
    if (part.offsetWidth <= 1) continue; // for screen readers only
    const range = document.createRange();
    range.selectNodeContents(part);
    const [text, room] = [range.getBoundingClientRect(), holder.getBoundingClientRect()];
    const over = Math.max(text.right - Math.min(room.right, innerWidth), Math.max(room.left, 0) - text.left);
    const below = holder === part ? 0 : text.bottom - room.bottom;
    if (over > 2 || below > 4) faults.push(`clipped: ${part.textContent}`);
  }
  return faults;
}"""


def has_spoken(page, words):
    until(lambda: any(said.startswith(words) for said in page.evaluate("spoken")), words)


def test_a_turn_with_a_question_and_a_correction_in_each_language(server, open_screen):
    for locale, question, score, called in LANGUAGES:
        server.tap("start", players=["A", "B"], rules={})
        server.tap("throw", dice="1 5 6 6 3 4")
        server.parts.table.see(observation("223"))
        caller = server.snapshot()["caller"]
        screen = open_screen(server.table_url, script=SPEAKING, locale=locale)
        page = screen.page
        screen.shows(".question h2", question)
        screen.play("4")  # the missing die
        page.locator(".throw .face").first.click()
        with screen.moving_on():
            screen.tap("5")
        expect(page.locator(".plate.scores .worth")).to_have_text("50")
        page.locator(".top-bar .roomy button").click()  # the caller
        server.wait_for(lambda snapshot, before=caller: snapshot["caller"] != before)
        # The device has only an English voice.
        expect(page.locator(".notice p")).to_have_count(0 if locale == "en-GB" else 1)
        page.keyboard.press("s")
        page.locator("dialog input").fill(score)
        page.keyboard.press("Enter")
        expect(page.locator(".seat .total").first).to_have_text(score)
        has_spoken(page, f"{locale} {called}")
        if locale != "es-AR":
            page.close()
    page.locator(".top-bar > button").last.click()
    page.locator("select.language").select_option("de")
    screen.shows(".turn h1", "Wie viel hat B?")


def test_no_screen_has_untranslated_or_clipped_text(own_server, open_screen):
    server, faults = own_server, {}
    server.tap("start", players=["A", "B"], rules={"opening": 500})
    server.tap("coach", player=1, level="advice")
    server.tap("score", points=500, left=2)
    server.tap("throw", dice="1 5 6 6 3 4")
    page = open_screen(f"{server.origin}/?language=en-XA", PHONE).page

    def look(selector):
        expect(page.locator(selector).first).to_be_visible()
        for fault in page.evaluate(FAULTS):
            faults.setdefault(fault, selector)

    look("form")  # pairing
    page.goto(by_name(server.table_url))
    look(".keeps")
    server.parts.table.see(observation("223"))
    look(".question")
    for opener in (
        ".top-bar > button >> nth=-1",
        ".top-bar > button >> nth=-2",
        ".seat",
        ".not-right",
        ".face",
    ):
        page.locator(opener).first.dispatch_event("click")
        look("dialog")
        page.keyboard.press("Escape")
        expect(page.locator("dialog")).to_have_count(0)
    for key in "ds":
        page.keyboard.press(key)
        look("dialog")
        page.keyboard.press("Escape")
        expect(page.locator("dialog")).to_have_count(0)
    server.tap("score", points=10000)
    look(".podium")
    for route, selector in {
        "sheet": ".sheet",
        "games": "li.card",
        "statistics": ".standings",
        "camera": ".choices",
        "share": ".code",
        "phone": ".steps",
        "welcome": ".households",
        "help": ".how-to-play",
        "report": ".contents",
        "new": ".presets",
    }.items():
        page.evaluate("route => { location.hash = `#/${route}` }", route)
        look(selector)
    page.evaluate("document.querySelectorAll('details').forEach((folded) => { folded.open = true })")
    look(".rule-group li")
    for path, selector in {"/watch": ".podium", "/print": ".paper", "/watch/plain": ".seats"}.items():
        page.set_viewport_size({"width": 1920 if "plain" in path else PHONE[0], "height": PHONE[1]})
        page.goto(by_name(server.origin + path))
        look(selector)
    assert not faults, "\n".join(f"{where}: {fault}" for fault, where in faults.items())
