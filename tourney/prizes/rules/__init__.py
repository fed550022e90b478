"""Calculations for betting odds and debt repayment, with no database access."""
