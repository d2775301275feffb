import gc
import os
import signal
import sys

_INTERRUPTED = 130  # as a command ends on Ctrl-C, once it has started


def main() -> None:
    # Libraries turn a KeyboardInterrupt during their import into other errors, and nothing needs undoing yet.
    if (on_ctrl_c := signal.getsignal(signal.SIGINT)) != signal.SIG_IGN:
        signal.signal(signal.SIGINT, lambda *_: os._exit(_INTERRUPTED))
    # What is imported lives for good, and the collector's searching it takes a fifth of the start-up.
    gc.disable()
    from dealordice import cli

    gc.freeze()
    gc.enable()
    try:
        signal.signal(signal.SIGINT, on_ctrl_c)
        cli.main()
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)


if __name__ == "__main__":
    main()
