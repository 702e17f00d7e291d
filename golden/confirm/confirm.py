#!/usr/bin/env python3
"""Confirms golden tables with PARI/GP, so that they are more than our own output.

    python3 golden/confirm/confirm.py [--gp PROGRAM] [TABLE.csv ...]

Each column's formula is translated to GP, evaluated with twice the digits of the
table, and compared with every cell to one unit of its last digit. The functions
of the formula language are defined in the .gp files beside this script, one file
an area: circle.loss(h, nu, scale=1) is written sv_circle_loss(h, nu, scale=1) = ...,
and a constant such as interpolation has no parameters.

The exit status is 1 if a cell differs, or if GP cannot compute it or lacks a definition.
"""

import argparse
import ast
import csv
import re
import subprocess
import sys
from decimal import Decimal
from pathlib import Path

HERE = Path(__file__).resolve().parent
DEFINITIONS = sorted(HERE.glob("*.gp"))
OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^", ast.USub: "-", ast.UAdd: "+"}


class Undefined(Exception):
    """A formula has no translation."""


def read_signatures():
    """Maps each defined function to the names of its parameters."""
    text = "\n".join(path.read_text(encoding="utf-8") for path in DEFINITIONS)
    found = re.findall(r"^sv_(\w+)\(([^)]*)\)\s*=", text, re.MULTILINE)
    return {name: re.findall(r"(?:^|,)\s*(\w+)", params) for name, params in found}


def exact(text):
    """Writes a decimal or a fraction as an exact GP expression."""
    if "/" in text:
        return "(" + "/".join(exact(part) for part in text.split("/")) + ")"
    sign, digits, exponent = Decimal(text).as_tuple()
    return f"({'-' * sign}{''.join(map(str, digits))}*10^({exponent}))"


def translate(formula, variables, signatures):
    """Returns the formula in GP. Python's grammar reads it, once ^ and -> are respelt."""
    source = re.sub(r"\b(lambda|from)\b", r"\1_", formula).replace("^", "**")
    source = re.sub(r"(\w+)\s*->", r"lambda \1:", source)

    def emit(node, bound):
        match node:
            case ast.Constant():
                return exact(ast.get_source_segment(source, node))
            case ast.BinOp(left, op, right):
                return f"({emit(left, bound)}{OPERATORS[type(op)]}{emit(right, bound)})"
            case ast.UnaryOp(op, operand):
                return f"({OPERATORS[type(op)]}{emit(operand, bound)})"
            case ast.Lambda(args, body):
                name = args.args[0].arg.rstrip("_")
                return f"(v_{name}->{emit(body, bound | {name})})"
            case ast.Name(name) if name.rstrip("_") in bound:
                return "v_" + name.rstrip("_")
            case ast.Name(name) if signatures.get(name):  # a family, such as krr
                return f'"{name}"'
            case ast.Call(ast.Call() | ast.Lambda() as function, [argument]):
                return f"({emit(function, bound)})({emit(argument, bound)})"
            case ast.Call(function, positional, keywords):
                return call(function, positional, keywords, bound)
        return call(node, [], [], bound)

    def call(function, positional, keywords, bound):
        name = ast.unparse(function).replace(".", "_")
        if name not in signatures:
            raise Undefined(f"no definition of {ast.unparse(function)}")
        params = [param.rstrip("_") for param in signatures[name]]
        given = dict(zip(params, positional)) | {k.arg.rstrip("_"): k.value for k in keywords}
        if len(positional) > len(params) or given.keys() - set(params):
            raise Undefined(f"the definition of {name} lacks a parameter")
        return f"sv_{name}({','.join(emit(given[p], bound) if p in given else '' for p in params)})"

    try:
        return emit(ast.parse(source, mode="eval").body, set(variables))
    except SyntaxError as error:
        raise Undefined(error.msg) from error


def confirm_column(gp, expression, variables, rows, header):
    """Returns the lines of the table on which GP does not confirm the column."""
    digits = max(len(Decimal(row[header]).as_tuple().digits) for row in rows)
    script = [f"default(realprecision, {2 * digits + 20});"]
    for line, row in enumerate(rows, start=2):
        cell = Decimal(row[header])
        unit = f"10^({cell.as_tuple().exponent if cell else -digits})"
        script += [f"v_{name} = {exact(row[name])};" for name in variables]
        script.append(f'if(abs({expression} - {exact(row[header])}) <= {unit}, print("confirmed ", {line}));')
    command = [gp, "-q", "-f", "--default", "parisize=256M", *map(str, DEFINITIONS)]
    result = subprocess.run(command, input="\n".join(script) + "\n", stdout=subprocess.PIPE, text=True, check=True)
    confirmed = set(result.stdout.splitlines())
    return [line for line in range(2, len(rows) + 2) if f"confirmed {line}" not in confirmed]


def confirm_table(gp, path, signatures):
    """Reports on each column of a table, and returns whether every cell is confirmed."""
    with path.open(newline="", encoding="utf-8-sig") as file:
        rows = [row for row in csv.DictReader(file) if any(row.values())]
    if not rows:
        print(f"{path.name}: no rows")
        return False
    variables = [header for header in rows[0] if header.isidentifier()]
    good = True
    for header in (h for h in rows[0] if h not in variables):
        try:
            differing = confirm_column(gp, translate(header, variables, signatures), variables, rows, header)
            verdict = f"DIFFERS on lines {differing}" if differing else f"{len(rows)} cells confirmed"
            good = good and not differing
        except Undefined as reason:
            verdict, good = f"NOT CONFIRMED: {reason}", False
        except (ArithmeticError, TypeError):
            verdict, good = "a cell is not a number", False
        print(f"{path.name}: {header}: {verdict}", flush=True)
    return good


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--gp", default="gp", help="the PARI/GP program")
    parser.add_argument("tables", nargs="*", type=Path, default=sorted((HERE.parent / "tables").glob("*.csv")))
    arguments = parser.parse_args()
    signatures = read_signatures()
    try:
        results = [confirm_table(arguments.gp, path, signatures) for path in arguments.tables]
    except (OSError, UnicodeError, subprocess.CalledProcessError) as error:
        parser.error(str(error))
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
