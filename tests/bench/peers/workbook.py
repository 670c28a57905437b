"""Reads a workbook in openpyxl's fastest mode. Prints the seconds taken, then a column's sum."""
import sys
import time

from openpyxl import load_workbook

start = time.process_time()
rows = list(load_workbook(sys.argv[1], read_only=True, data_only=True).active.values)
print(time.process_time() - start, sum(row[2] for row in rows[1:]))
