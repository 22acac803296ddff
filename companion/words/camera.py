"""What is said about the camera, by the codes that `vision` gives."""

from companion.text import Text

PICTURE_ADVICE = {
    "dark": Text("Too dark: put more light on the tray."),
    "blurred": Text("Blurred: focus the camera, wipe its lens, or move it a little further away."),
    "glare": Text("Glare: move the lamp or the camera to one side, or line the tray with cloth."),
    "small": Text("The dice look small: move the camera closer."),
    "low": Text("The angle is too low: raise the camera until it looks down on the tray."),
    "no_dice": Text("No dice in view: put some in the tray to check the picture."),
}
