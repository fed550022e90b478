"""The `tourney` command. Each subcommand is a module, imported only when it is asked for."""

import io
import sys
from collections.abc import Sequence
from importlib import import_module
from keyword import iskeyword

from django.core.exceptions import ImproperlyConfigured

from tourney.cli.commands import SUBCOMMANDS
from tourney.cli.failure import Failure


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    name = arguments.pop(0) if arguments and arguments[0] in SUBCOMMANDS else "serve"
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A name that the terminal cannot encode must not crash the server.
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    try:
        import_module(f"tourney.cli.commands.{name}{'_' * iskeyword(name)}").run(arguments)
    except (Failure, ImproperlyConfigured) as failure:
        print(f"tourney: {failure}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
