\\ F_a by the hypergeometric function.
sv_fa(a, x) = hypergeom([1, 1 + a], [2 + a], -1/x) / ((1 + a) * x);
