#!/usr/bin/python3
"""Makes config/game.xlsx, in which every number is made up.

Needs python3-openpyxl, and LibreOffice to give the formulas their saved values.
"""
import os
import subprocess
import tempfile

from openpyxl import Workbook
from openpyxl.chart import LineChart, Reference
from openpyxl.styles import Font, PatternFill
from openpyxl.workbook.defined_name import DefinedName

LEVELS = 60

PARAMS = [
    ["A made-up game", "Every number is invented"],
    ["Base XP", 100],
    ["XP growth", 0.12],
    ["XP per kill", 12],
    ["XP per kill per level", 1.5],
    ["Kills per minute", 3.5],
    ["Rested bonus", 0.2],
    ["Fewest minutes per level", 1],
    ["Gold per kill", 4],
    ["Hours to level 60", f"=Curve!F{LEVELS + 1}"],
    ["Armour factor", 0.06],
]

CURVE = [["level", "xp", "xpPerKill", "kills", "minutes", "hours", "gold"]] + [
    [
        1 if row == 2 else f"=A{row - 1}+1",
        f"=ROUND(Params!$B$2*(1+growth)^(A{row}-1),-1)",
        f"=Params!$B$4+Params!$B$5*(A{row}-1)",
        f"=ROUNDUP(B{row}/(C{row}*(1+Params!$B$7)),0)",
        f"=MAX(Params!$B$8,D{row}/Params!$B$6)",
        f"=SUM(E$2:E{row})/60",
        f"=D{row}*Params!$B$9",
    ]
    for row in range(2, LEVELS + 2)
]

UNITS = [["id", "name", "hp", "armour", "attack", "crit", "toughness"]] + [
    unit + [f"=ROUND(C{row}*(1+D{row}*Params!$B$11),0)"]
    for row, unit in enumerate(
        [
            ["knight", "骑士", 130, 6, 15, 0.05],
            ["archer", "弓箭手", 85, 1, 19, 0.25],
            ["mage", "法师", 70, 0, 27, 0.1],
            ["rogue", "盗贼", 90, 2, 15, 0.4],
            ["golem", "石像", 150, 8, 9, 0.0],
        ],
        2,
    )
]


def add_sheet(book, name, rows, first_width):
    sheet = book.create_sheet(name)
    for row in rows:
        sheet.append(row)
    for cell in sheet[1]:
        cell.font = Font(bold=True)
        cell.fill = PatternFill("solid", fgColor="DDE8F3")
        sheet.column_dimensions[cell.column_letter].width = 12
    sheet.column_dimensions["A"].width = first_width
    return sheet


def make_book():
    book = Workbook()
    book.remove(book.active)
    book.properties.creator = None
    params = add_sheet(book, "Params", PARAMS, 26)
    params.column_dimensions["B"].width = 26
    params["B3"].number_format = params["B7"].number_format = "0.0%"
    book.defined_names.append(DefinedName("growth", attr_text="Params!$B$3"))
    curve = add_sheet(book, "Curve", CURVE, 8)
    for cells in curve[f"E2:F{LEVELS + 1}"]:
        for cell in cells:
            cell.number_format = "0.0"
    chart = LineChart()
    chart.title = "Minutes per level"
    chart.add_data(Reference(curve, min_col=5, min_row=1, max_row=LEVELS + 1), titles_from_data=True)
    curve.add_chart(chart, "I2")
    for cell in add_sheet(book, "Units", UNITS, 10)["F"][1:]:
        cell.number_format = "0%"
    return book


with tempfile.TemporaryDirectory() as folder:
    draft = os.path.join(folder, "game.xlsx")
    make_book().save(draft)
    config = os.path.join(os.path.dirname(__file__), "..", "config")
    profile = "-env:UserInstallation=file://" + folder
    convert = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", config, draft]
    subprocess.run(convert, check=True)
