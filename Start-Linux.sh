#!/bin/sh
# Starts the table on a double click. Options are passed on to `companion`. The Mac's starter runs this too.
cd "$(dirname "$0")" || exit 1
PATH="$PATH:$HOME/.local/bin:$HOME/.cargo/bin:/opt/homebrew/bin:/usr/local/bin"

# A file manager may give it no window, and then nobody could read it or stop it.
if [ ! -t 0 ] && [ ! -t 1 ] && [ $# = 0 ] && [ -n "$DISPLAY$WAYLAND_DISPLAY" ]; then
  for terminal in "x-terminal-emulator -e" "gnome-terminal --" "ptyxis --" "konsole -e" "xterm -e"; do
    command -v "${terminal% *}" >/dev/null && exec $terminal "$PWD/Start-Linux.sh"
  done
fi

stop() {
  printf '\n%s\nPress Enter to close this window.\n' "$1"
  read -r _
  exit 1
}

[ -f uv.lock ] || stop "The rest of the program is missing. Unpack the whole ZIP, and start it from that folder."

if ! command -v uv >/dev/null; then
  echo "One thing is missing: uv, a free tool that fetches Python and this program's libraries."
  printf 'Fetch and install it from astral.sh now? Type y and press Enter: '
  read -r answer
  case $answer in
    [yY]*) { curl -LsSf https://astral.sh/uv/install.sh || wget -qO- https://astral.sh/uv/install.sh; } | sh ;;
  esac
  command -v uv >/dev/null ||
    stop "uv is not installed. See https://docs.astral.sh/uv/getting-started/installation/ and start again."
fi

# For Python 3.14, ONNX Runtime has nothing that runs on an Intel Mac or on macOS 13.
[ "$(uname)" = Darwin ] && export UV_PYTHON="${UV_PYTHON:->=3.11,<3.14}"
# A folder that is synced to a cloud may refuse the links that uv would make to its cache.
export UV_LINK_MODE=copy

if [ ! -d .venv ]; then
  echo "The first start fetches about 130 MB. After that, no internet is needed."
  if [ "$(uname)" = Darwin ] && ! xcode-select -p >/dev/null 2>&1; then
    echo 'If your Mac offers to install "command line developer tools", choose Cancel: they are not needed.'
  fi
fi
uv sync --frozen --no-dev --inexact ||
  stop "The libraries could not be installed; the reason is above. It needs the internet once, and a 64-bit system."
# As a module, since iCloud hides the file by which the `companion` command would find this folder.
uv run --no-sync python -m companion "$@" || stop "The table has stopped; the reason is above."
