"""What to say when a library cannot be loaded."""

_RUNTIME = (
    "Install Microsoft's Visual C++ Redistributable, which Windows lacks at first: "
    "https://learn.microsoft.com/cpp/windows/latest-supported-vc-redist"
)


def cause_and_cure(error: Exception) -> str:
    text = " ".join(str(error).split())
    return f"({text}). {_RUNTIME if 'DLL load failed' in text else 'Install the program again.'}"
