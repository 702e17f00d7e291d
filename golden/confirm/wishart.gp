\\ The Wishart model on the continuous spectrum, in x = 1/r, by root finding, power series and plain integrals.
\\ Each sum over the spectrum comes with its derivative in x.
wishart_sum(a, nu, x) = my(f = hypergeom([1, 1 + a], [2 + a], -1/x) / ((1 + a) * x)); [f, (a * f - 1/(1 + x)) / x] / nu;
wishart_z(x, nu, n) = my([t, slope] = wishart_sum(-1/nu, nu, x)); [x * (t/n - 1), (t + x * slope)/n - 1];

\\ The edges are the values of z where it is stationary.
wishart_left(nu, n) = exp(solve(u = -nu * log(n) - 10, 10, wishart_z(exp(u), nu, n)[2]));
sv_wishart_left_edge(nu, n) = wishart_z(wishart_left(nu, n), nu, n)[1];
sv_wishart_right_edge(nu, n) = wishart_z(-1 - exp(solve(u = -log(n) - 5, 5, wishart_z(-1 - exp(u), nu, n)[2])), nu, n)[1];
sv_wishart_eta_eff(eta_, nu, n) = exp(solve(u = log(wishart_left(nu, n)), 10, wishart_z(exp(u), nu, n)[1] + eta_));

\\ Newton's method follows the physical root down from far above the axis.
wishart_root(z, nu, n) = {
  my(x = -z - 4. * I, step = (x, to) -> my([at, slope] = wishart_z(x, nu, n)); x - (at - to) / slope);
  for(j = -2, 12, x = step(step(x, z + I / 2^j), z + I / 2^j));
  for(j = 1, 8, x = step(x, z));
  if(imag(x) < 0, x, error("the root has left the physical sheet"));
}
sv_wishart_r(z, nu, n) = 1 / wishart_root(z, nu, n);
sv_wishart_density(lambda_, nu, n) = imag(sv_wishart_r(lambda_, nu, n)) / Pi;

\\ 2L + sigma2 for a ridge, by (1).
wishart_ridge(eta_, nu, kappa, n, sigma2) = {
  my(x = sv_wishart_eta_eff(eta_, nu, n));
  (x^2 * wishart_sum(kappa/nu - 1, nu, x)[2] - sigma2) / wishart_z(x, nu, n)[2];
}

\\ 2L + sigma2 for a polynomial h, exactly: the integral of Q^2 over the measure whose Stieltjes transform
\\ is v + sigma2/x. Q is the polynomial part of 1 + x h(z)/z. The series are in w = 1/z.
wishart_polynomial(h, nu, kappa, n, sigma2) = {
  my(terms = 2 * poldegree(h) + 4, series = (a -> sum(k = 0, terms, -(-'w)^(k + 1) / (nu * (a + k + 1)), O('w^(terms + 2)))));
  my(r = serreverse('w / (series(-1/nu)/n - 1)), v = subst(series(kappa/nu - 1) + sigma2 * 'w, 'w, r));
  my(laurent = 1 + 'w * subst(h, 'x, 1/'w) / r, square = sum(k = 0, poldegree(h), polcoef(laurent, -k) * 'x^k)^2);
  -sum(k = 0, poldegree(square), polcoef(square, k) * polcoef(v, k + 1));
}
sv_wishart_loss(h, nu, kappa, n, sigma2=0) = {
  (if(type(h('x)) == "t_POL", wishart_polynomial(h('x), nu, kappa, n, sigma2), wishart_ridge(1/h(1) - 1, nu, kappa, n, sigma2)) - sigma2) / 2;
}

\\ The noiseless limit, in which x = rho e^(-i phi) on the support.
wishart_rho(phi, nu) = (sin((1 - 1/nu) * phi) / (sinc(Pi/nu) * sin(phi)))^nu;
sv_wishart_limit_eigenvalue(phi, nu) = wishart_rho(phi, nu) * sin(phi/nu) / sin((1 - 1/nu) * phi);
sv_wishart_limit_optimal(phi, nu, kappa) = (cotan((1 - 1/nu) * phi) - cotan(phi)) / (cotan(kappa/nu * phi) - cotan(phi));

\\ The empirical measure per unit of phi, and Im r / Im v.
wishart_measure(phi, nu) = {
  my(b = 1 - 1/nu, growth = (nu - 1) * b * cotan(b * phi) - nu * cotan(phi) + cotan(phi/nu) / nu);
  sin(phi) * sin(phi/nu) / sin(b * phi) * growth / Pi;
}
wishart_ratio(phi, nu, kappa) = my(a = kappa/nu); nu * sin(Pi * a) * sin(phi) / (Pi * wishart_rho(phi, nu)^a * sin((1 - a) * phi));
wishart_mean(f, nu) = intnum(phi = 0, Pi, if(phi > 0 && sin(phi) > 0, f(phi) * wishart_measure(phi, nu)));

\\ For interpolation and for the optimum.
sv_wishart_constant(h, nu, kappa) = {
  if(type(h) == "t_STR", return(1 / (2 * wishart_mean(phi -> wishart_ratio(phi, nu, kappa), nu))));
  if(h('x) != 1, error("only interpolation and optimal"));
  sv_beta(kappa/nu, 2 - kappa/nu) / (2 * sinc(Pi/nu)^kappa);
}
sv_wishart_exact_optimal(phi, nu, kappa) = {
  my(eigenvalue = (t -> sv_wishart_limit_eigenvalue(t, nu)), p = (t -> eigenvalue(t) * wishart_ratio(t, nu, kappa)));
  1 - 2 * sv_wishart_constant("optimal", nu, kappa) * wishart_mean(t -> (p(t) - p(phi)) / (eigenvalue(t) - eigenvalue(phi)), nu);
}
