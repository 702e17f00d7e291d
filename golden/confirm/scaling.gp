\\ Table 1 of Velikanov, Panov and Yarotsky. A family is told by how many powers of the spectrum it can use.
scaling_effective(family, nu, kappa, noisy) = if(!noisy || family == "krr", min(kappa, 2*nu), kappa);
sv_true() = 1;
sv_false() = 0;
sv_scaling_rate(family, nu, kappa, noisy=1) = my(k = scaling_effective(family, nu, kappa, noisy)); if(noisy, k/(k + 1), k);
sv_scaling_best_scale(family, nu, kappa, noisy=1) = if(noisy, nu/(scaling_effective(family, nu, kappa, noisy) + 1), nu);
