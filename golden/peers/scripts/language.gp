\\ The formula language in PARI/GP, and the two requests that interpreter.go makes.
default(debugmem, 0);
default(parisizemax, 2^31);
digamma = psi;
loggamma = lngamma;
hurwitz(s, a, deriv) = zetahurwitz(s, a, deriv);
symzeta(s, t) = zetahurwitz(s, t) + zetahurwitz(s, 1 - t);
beta(x, y) = gamma(x) * gamma(y) / gamma(x + y);
cot = cotan;
fa(a, x) = hypergeom([1, 1 + a], [2 + a], -1 / x) / ((1 + a) * x);
integral(f, lo, hi) = intnum(t = lo, hi, f(t));
series(f, from, to) = sumnum(k = from, f(k));
root(f, lo, hi) = solve(t = lo, hi, f(t));
derivative(f, at, order) = derivnum(t = at, f(t), order);
inf = oo;

number(p) = my(z = eval(p[1]) * 1.); if (p[2] == "0", z, z + eval(p[2]) * 1. * I);
numbers(set) = apply(number, set);

show(places, f, set) =
{
  default(realprecision, places);
  my(z = call(f, numbers(set)));
  print(if (imag(z), Str(real(z), ",", imag(z)), real(z)));
}

seconds(places, f, sets, rounds) =
{
  default(realprecision, places);
  my(values = apply(numbers, sets), start = getabstime());
  for (round = 1, rounds, foreach (values, set, call(f, set)));
  printf("%.3f\n", (getabstime() - start) / 1000.);
}
