"""Lays out brackets as trees and tables, for the board, the console, the phones and print."""
