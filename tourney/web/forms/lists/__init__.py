"""Forms that book, play and judge matches."""
