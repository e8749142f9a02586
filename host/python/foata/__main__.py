"""The `foata` command."""

import signal
import sys

from . import _core


def main() -> int:
    # The program sets its own handlers, and relies on the defaults until then.
    for number in signal.SIGINT, signal.SIGPIPE:
        signal.signal(number, signal.SIG_DFL)
    return _core.main(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
