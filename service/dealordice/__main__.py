import gc


def main() -> None:
    # What is imported lives for good, and the collector's searching it takes a fifth of the start-up.
    gc.disable()
    from dealordice import cli

    gc.freeze()
    gc.enable()
    cli.main()


if __name__ == "__main__":
    main()
