\\ F_a(x), the integral of t^a/(t + x) over 0 < t < 1, taken as that of e^((a+1)u)/(e^u + x) over u < 0.
\\ Below r the integrand is a geometric series. Above it the path bends away from the pole at log(-x),
\\ and returns to 0 in shrinking steps, as the pole may be close to that end.
sv_fa(a, x) = {
  localprec(75);
  my(r = min(1, abs(x)) / 4, side = if(imag(x) > 0, I, -I), steps = ceil(-log(r)));
  my(path = concat([[log(r)], [log(r) * (1 - j / steps) + side | j <- [0..steps]], [side / 4^j | j <- [1..12]], [0]]));
  r^(a + 1) / x * suminf(k = 0, (-r / x * 1.)^k / (a + k + 1))
    + sum(j = 2, #path, intnum(s = 0, 1, my(u = path[j - 1] + s * (path[j] - path[j - 1])); exp((a + 1) * u) / (exp(u) + x), 1) * (path[j] - path[j - 1]));
}
