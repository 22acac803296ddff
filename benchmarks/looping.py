"""The table, with a video looped at full speed for its camera. `benchmarks.soak` starts it."""

import contextlib
import itertools
import math

import click

from companion.commands.options import serving_options
from companion.commands.serve import serve
from companion.vision.capture import video_frames


class Looping:
    """Prints a line for each second of film."""

    name, live, frozen_after = "loop", False, math.inf

    def __init__(self, path):
        self.path, self.filmed = path, 0.0

    def frames(self, stop):
        while True:
            for (_, before), (frame, at) in itertools.pairwise(video_frames(self.path)):
                if int(self.filmed + at - before) > int(self.filmed):
                    print("filmed", int(self.filmed) + 1, flush=True)
                self.filmed += at - before
                yield frame, self.filmed


@click.command()
@serving_options
def main(camera, host, port, data):
    with contextlib.suppress(KeyboardInterrupt):
        serve(data, Looping(camera), host, port, browser=False, record=None)


if __name__ == "__main__":
    main()
