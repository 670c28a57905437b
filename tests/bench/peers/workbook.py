"""Writes a made-up workbook of a million cells, or reads it in openpyxl's quickest way."""
import random
import sys
import time

import openpyxl

action, path = sys.argv[1:]
if action == "write":
    random.seed(1)
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("units")
    sheet.append(["id", "element"] + [f"stat{n}" for n in range(12)] + [f"rate{n}" for n in range(6)])
    for row in range(50000):
        names = [f"unit{row}", random.choice(["fire", "water", "earth"])]
        stats = [random.randrange(10000) for _ in range(12)]
        sheet.append(names + stats + [round(random.random(), 3) for _ in range(6)])
    book.save(path)
else:
    start = time.process_time()
    book = openpyxl.load_workbook(path, read_only=True, data_only=True)
    rows = list(book["units"].iter_rows(min_row=2, values_only=True))
    print(time.process_time() - start, sum(row[13] for row in rows))
