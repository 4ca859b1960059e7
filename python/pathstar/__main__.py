"""The `pathstar` command."""

import signal
import sys

from ._native import _run_command


def main() -> int:
    """Run the command line, and return its exit status."""
    # Python would only note Ctrl-C until the command had finished.
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    return _run_command(["pathstar", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
