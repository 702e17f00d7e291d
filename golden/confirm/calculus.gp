\\ Calculus. The double exponential rule is not told how singular an end is, and gets more digits instead.
sv_integral(f, lo, hi) = localprec(3 * getlocalprec()); intnum(t = lo, hi, f(t));
sv_sum(f, from, to) = if(to == oo, sumpos(k = from, f(k)), sum(k = from, to, f(k) * 1.));
sv_root(f, lo, hi) = solve(t = lo, hi, f(t));
sv_derivative(f, at, order=1) = derivnum(t = at, f(t), order);
\\ For a function that falls and then rises.
sv_argmin(f, lo, hi) = solve(u = lo, hi, derivnum(t = u, f(t)));
sv_minimum(f, lo, hi) = f(sv_argmin(f, lo, hi));
