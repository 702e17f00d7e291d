\\ The profiles, by their definitions.
sv_krr(eta_) = x -> x / (x + eta_);
sv_gf(t) = x -> if(t * x > 10^6, 1, 1 - exp(-t * x));
sv_gd(rate, steps) = x -> 1 - (1 - rate * x)^steps;
sv_heavyball(rate, momentum, steps) = x -> my(p = 1, q = 1); for(j = 1, steps, [p, q] = [(1 + momentum - rate * x) * p - momentum * q, p]); 1 - p;
sv_cutoff(threshold) = x -> x >= threshold;
sv_interpolation() = x -> 1;
