"""The `--rules` flag, which names a rule system or a rule file."""

import argparse

from lists.systems.base import AnySystem
from lists.systems.registry import DEFAULT_RULES, SYSTEMS, find_system
from tourney.cli.failure import Failure


def add_rules_flag(parser: argparse.ArgumentParser) -> None:
    told = f"{', '.join(SYSTEMS)}, or a rule file"
    parser.add_argument("--rules", metavar="R", default=DEFAULT_RULES, help=told)


def read_rules_flag(typed: str) -> AnySystem:
    try:
        return find_system(typed)
    except ValueError as reason:
        raise Failure(f"--rules: {reason}") from None
