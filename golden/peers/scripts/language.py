"""The formula language in mpmath, and the two requests that interpreter.go makes."""
import sys
import time

from mpmath import *

hurwitz, root = (lambda s, a, deriv=0: zeta(s, a, deriv)), (lambda f, lo, hi: findroot(f, (lo, hi), "anderson"))
integral, series, derivative = (lambda f, *ends: quad(f, ends)), (lambda f, *ends: nsum(f, ends)), diff


def symzeta(s, t):
    return zeta(s, t) + zeta(s, 1 - t)


def fa(a, x):
    return hyp2f1(1, 1 + a, 2 + a, -1 / x) / ((1 + a) * x)


def numbers(texts):
    return [mpf(real) if imag == "0" else mpc(real, imag) for real, imag in texts]


def show(places, f, texts):
    mp.dps = places
    z = mpc(f(*numbers(texts)))
    print(f"{z.real},{z.imag}" if z.imag else z.real)


def seconds(places, f, sets, rounds):
    mp.dps = places
    values = [numbers(texts) for texts in sets]
    start = time.process_time()
    for _ in range(rounds):
        for arguments in values:
            f(*arguments)
    print(time.process_time() - start, flush=True)


sys.set_int_max_str_digits(0)
for request in sys.stdin:
    exec(request)
