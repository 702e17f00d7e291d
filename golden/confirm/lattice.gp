\\ The lattice model on the circle, for Matérn kernels. A kernel is its Fourier coefficient as a function of k.
sv_matern(alpha, length_) = [alpha, length_];
sv_laplace(length_) = [2, length_];
lattice_coefficient(kernel, k) = my([alpha, l] = kernel); 2*l*sqrt(Pi) * gamma(alpha/2) / gamma((alpha - 1)/2) * (1 + (2*Pi*l*k)^2)^(-alpha/2);
lattice_aliased(f, decay, q, m) = f(q) + sumnum(j = 1, f(m*j + q) + f(m*j - q), sumnuminit([+oo, -decay]));
sv_lattice_loss(teacher, student, d, m, ridge=0, sigma2=0) =
{
  localprec(75);
  my(t = k -> lattice_coefficient(teacher, k), s = k -> lattice_coefficient(student, k));
  if(d != 1, error("only d = 1"));
  sum(q = 0, m - 1,
    my(T = lattice_aliased(t, teacher[1], q, m), S = lattice_aliased(s, student[1], q, m) + ridge);
    T - 2 * lattice_aliased(k -> t(k)*s(k), teacher[1] + student[1], q, m) / S
      + (T + sigma2/m) * lattice_aliased(k -> s(k)^2, 2*student[1], q, m) / S^2);
}
