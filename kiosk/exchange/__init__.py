"""Rosters in; timesheets, payroll files and webhooks out; sync between doors."""
