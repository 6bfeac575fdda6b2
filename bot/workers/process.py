"""A worker process: it runs the calls that arrive on standard input, and ends when that closes."""

import gc
import os
import pickle
import signal
import sys

HEADER_BYTES = 4


def framed(value: object) -> bytes:
    body = pickle.dumps(value)
    return len(body).to_bytes(HEADER_BYTES) + body


def main() -> None:
    # On Windows Ctrl+C still arrives, and it is for the bot to say when work ends.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(int(sys.argv[1]))
    calls = sys.stdin.buffer
    while header := calls.read(HEADER_BYTES):
        function, arguments = pickle.loads(calls.read(int.from_bytes(header)))
        answer = framed(function(*arguments))
        try:
            sys.stdout.buffer.write(answer)
            sys.stdout.buffer.flush()
        except BrokenPipeError:
            os._exit(0)
        gc.collect()


if __name__ == "__main__":
    main()
