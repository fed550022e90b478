"""Runs Tourney, printing a line each time that it renders a board."""

from tests.support.patched import serve_after


def count_drawings():
    from tourney.web.board.scenes import Board

    draw = Board.render

    def counted(*arguments):
        print("Drawn", flush=True)
        return draw(*arguments)

    Board.render = counted


if __name__ == "__main__":
    serve_after(count_drawings)
