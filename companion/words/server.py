"""Why the server refuses a request, a photo or a video."""

MESSAGES = {
    "pairing.not_paired": "This screen is not paired: scan the QR code, or type the code.",
    "pairing.not_reset": "Pairing was not reset: {cause}.",
    "pairing.old_link": "That link is out of date.",
    "pairing.only_camera": "This link can only send pictures.",
    "pairing.only_live_game": "This screen can only watch the game in play.",
    "pairing.only_watch": "This screen can only watch.",
    "pairing.too_many_tries": "Too many wrong codes. Wait a minute, or scan the QR code.",
    "pairing.wrong_code": "That is not the code. It has {code_digits} digits, under the QR code.",
    "route.no_game": "Start a game first.",
    "route.no_https": "No phone can be the camera: the game's computer said why when it started.",
    "route.no_scratch_file": "The game's computer could not write a temporary file: {cause}.",
    "route.no_standing": "No game is in play.",
    "route.no_such_game": "There is no such game.",
    "upload.backup": "backup",
    "upload.cut_short": "The {what} was cut short: send it again.",
    "upload.game_file": "game file",
    "upload.photo": "photo",
    "upload.request": "request",
    "upload.too_large": "The {what} is too large: the limit is {size}.",
    "photo.no_picture": "this is not a picture: JPEG, HEIC, PNG, WebP, TIFF, BMP and GIF can be read",
    "photo.other_format": "{name} files cannot be read: save it as JPEG or PNG",
    "photo.video": "this is a video, not a photo",
    "source.no_ffmpeg": (
        "this computer cannot play videos or network cameras, since its OpenCV has no FFmpeg. "
        "On Windows on ARM, use Python for x64"
    ),
    "rules.own": "House rules",  # the name of rules that are neither saved nor a preset
    "store.failed": "Games cannot be kept in {path}. {cause}.",
    # Its causes, by SQLite's names for them.
    "store.busy": "Another program is using it",
    "store.corrupt": "It is damaged. Move it aside to start afresh",
    "store.ioerr": "The disk would not read or write it, and may be full",
    "store.full": "The disk is full. Free some space and try again",
    "store.notadb": "It is damaged, or no database. Move it aside to start afresh",
    "store.cantopen": "It cannot be opened. Check that its folder exists and may be written to",
    "store.readonly": "It is read-only. Allow writing to it and its folder",
}
