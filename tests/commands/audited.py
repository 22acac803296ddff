"""`companion`, printing a line for each connection or look-up that it makes."""

import sys

from companion.cli import main

OUTGOING = ("socket.connect", "socket.sendto", "socket.sendmsg", "socket.getaddrinfo", "socket.gethostbyname")


def tell(event, details):
    if event in OUTGOING:
        print("outgoing", event, details, flush=True)


if __name__ == "__main__":
    sys.addaudithook(tell)
    main()
