"""Trains the reader. Needs the `training` dependency group; the wheel leaves this folder out.

A picture is made by `scenes` (what is where), `tracer` (light) and `webcam` (a cheap camera's faults).
`train` teaches the two `networks` with such pictures, and `export` writes them as ONNX.
"""
