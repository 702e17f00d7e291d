\\ The zeta and gamma families.
sv_gamma(x) = gamma(x);
sv_loggamma(x) = lngamma(x);
sv_digamma(x) = psi(x);
sv_beta(x, y) = gamma(x) * gamma(y) / gamma(x + y);
sv_zeta(s, deriv=0) = if(deriv, zetahurwitz(s, 1, deriv), zeta(s));
\\ The error of zetahurwitz is absolute, so small values get more digits.
sv_hurwitz(s, a, deriv=0) = localprec(getlocalprec() + ceil(max(0, s * log(a + 1) / log(10)))); zetahurwitz(s, a, deriv);
sv_symzeta(alpha, tau, deriv=0) = sv_hurwitz(alpha, tau, deriv) + sv_hurwitz(alpha, 1 - tau, deriv);
