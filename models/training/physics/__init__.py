"""Films of whole games with real physics, by MuJoCo. They share nothing with the reader's renderer."""
