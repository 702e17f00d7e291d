\\ The Circle model and the naive noisy model, by direct sums and plain integrals.
sv_optimal() = "optimal";
sv_circle_deformation(alpha, k, n) = k %= n; (zetahurwitz(alpha, (k + 1) / n) + zetahurwitz(alpha, (n - k + 1) / n)) / n^alpha;
sv_circle_eigenvalue(k, nu, n, scale=1) = sv_circle_deformation(nu, k, n) / scale^nu;

\\ The deformations of lambda, lambda^2, c^2 and lambda c^2.
circle_mode(k, nu, kappa, n, scale) = [sv_circle_eigenvalue(k, alpha, n, scale) | alpha <- [nu, 2 * nu, kappa + 1, nu + kappa + 1]];
circle_best(d, noise) = d[4] * d[1] / ((d[3] + noise) * d[2]);
circle_term(h, d, noise) = my(g = if(type(h) == "t_STR", circle_best(d, noise), h(d[1])) / d[1]); (d[3] + noise) * d[2] * g^2 - 2 * d[4] * g + d[3];
circle_limit_mode(tau, nu, kappa) = [zetahurwitz(alpha, tau) + zetahurwitz(alpha, 1 - tau) | alpha <- [nu, 2 * nu, kappa + 1, nu + kappa + 1]];

sv_circle_optimal(k, nu, kappa, n, sigma2=0, scale=1) = circle_best(circle_mode(k, nu, kappa, n, scale), sigma2 / n);
sv_circle_limit_optimal(tau, nu, kappa) = circle_best(circle_limit_mode(tau, nu, kappa), 0);
sv_circle_loss(h, nu, kappa, n, sigma2=0, scale=1) = sum(k = 0, n - 1, circle_term(h, circle_mode(k, nu, kappa, n, scale), sigma2 / n)) / 2;

\\ For kappa <= 2 nu - 1, where the integrand is bounded. It cancels like tau^-(kappa+1), hence the precision.
sv_circle_constant(h, nu, kappa) = {
  localprec(58);
  intnum(t = 0, 1/2, if(t < 10^-56, 0, localprec(60 - floor((kappa + 1) * log(t) / log(10)));
    circle_term(h, circle_limit_mode(precision(t, getlocalprec()), nu, kappa), 0)));
}

sv_discrete() = "discrete";
sv_continuous() = "continuous";
sv_circle() = "circle";
nmno_term(h, x, nu, kappa, noise) = my(c = x^(-kappa - 1), g = if(type(h) == "t_STR", c / (c + noise), h(x^-nu))); c * (1 - g)^2 + noise * g^2;
sv_nmno_loss(h, nu, kappa, n, sigma2, spectrum="continuous", scale=1) = {
  my(term = x -> nmno_term(h, x, nu, kappa, sigma2 / n));
  if(spectrum == "discrete", sum(l = 1, n, term(l)),
     spectrum == "circle", sum(l = n \ 2 - n + 1, n \ 2, term(scale * (abs(l) + 1))),
     intnum(u = 0, log(n + 1), term(exp(u)) * exp(u), 2)) / 2;
}

\\ Outside saturation, for an integrand in log x that falls like min(x, 1/x) or faster.
sv_nmno_constant(h, nu, kappa, sigma2) = sum(j = -14, 13, intnum(u = 10 * j, 10 * j + 10, localprec(200); my(x = exp(precision(u, 200))); nmno_term(h, x, nu, kappa, sigma2) * x, 2)) / 2;
