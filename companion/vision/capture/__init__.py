"""Frames from a webcam, a file, a stream or the demo."""
