import gc
import sys


def main() -> None:
    # What is imported lives for good, and the collector's searching it takes a fifth of the start-up.
    gc.disable()
    try:
        from dealordice import cli
    except KeyboardInterrupt:
        sys.exit(130)  # as a command ends on Ctrl-C, once it has started

    gc.freeze()
    gc.enable()
    cli.main()


if __name__ == "__main__":
    main()
