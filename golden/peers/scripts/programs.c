/* Whole jobs, written as a FLINT user who cares for speed would. Included by flint.c.
 * Each does the work of the row of its name in commands.go. */

static void set_ratio(acb_t z, slong p, slong q, slong prec)
{
    acb_set_si(z, p);
    acb_div_si(z, z, q, prec);
}

/* A table with the grid that a search found best for 20,000 values. FLINT's own choice is slower. */
static void tuned_table(acb_dirichlet_hurwitz_precomp_t table, const acb_t s, slong prec)
{
    const slong shift = 2, cells = 16;
    slong terms = 1;
    mag_t error;
    mag_init(error);
    do
        acb_dirichlet_hurwitz_precomp_bound(error, s, shift, ++terms, cells);
    while (mag_cmp_2exp_si(error, -prec) > 0);
    acb_dirichlet_hurwitz_precomp_init(table, s, 0, shift, terms, cells, prec);
}

static void hurwitz_over_a(acb_ptr t, slong prec)
{
    acb_dirichlet_hurwitz_precomp_t table;
    set_ratio(t, 137, 100, prec);
    tuned_table(table, t, prec);
    for (int k = 1; k <= 20000; k++) {
        acb_dirichlet_hurwitz_precomp_eval(t + 1, table, k, 20000, prec);
        printf("%g,", k / 20000.0);
        print(t + 1);
    }
}

static void hurwitz_over_s(acb_ptr t, slong prec)
{
    set_ratio(t + 1, 3, 10, prec);
    for (int k = 1001; k <= 6000; k++) {
        set_ratio(t, k, 1000, prec);
        f_hurwitz_zeta(t + 2, t, prec);
        printf("%g,", k / 1000.0);
        print(t + 2);
    }
}

static void fa_over_x(acb_ptr t, slong prec)
{
    set_ratio(t, -100, 137, prec);
    for (int k = 1; k <= 1000; k++) {
        acb_set_si_si(t + 1, 4 * k, 500);
        acb_div_si(t + 1, t + 1, 1000, prec);
        f_fa(t + 2, t, prec);
        printf("%g,", k / 250.0);
        print(t + 2);
    }
}

/* Equation (11) for gf(1e6), nu = 1.37, kappa = 0.81 and sigma2 = 1, over half the circle. */
static void circle_loss(acb_ptr t, slong prec)
{
    const slong n = 20000, hundredths[] = {137, 274, 181, 318};
    enum { LAMBDA, Q, C, M, UNIT, S = UNIT + 4, NEAR = S + 4, H, TERM, SUM };
    acb_dirichlet_hurwitz_precomp_t tables[4];
    prec += 16;
    for (int j = 0; j < 4; j++) {
        set_ratio(t + S + j, hundredths[j], 100, prec);
        tuned_table(tables[j], t + S + j, prec);
        acb_set_si(t + UNIT + j, n);
        acb_pow(t + UNIT + j, t + UNIT + j, t + S + j, prec);
    }
    for (slong k = 0; 2 * k <= n; k++) {
        for (int j = 0; j < 4; j++) {
            acb_dirichlet_hurwitz_precomp_eval(t + NEAR, tables[j], k + 1, n, prec);
            if (k == 0) { /* a = 1 + 1/n lies outside the table */
                set_ratio(t + j, n + 1, n, prec);
                acb_hurwitz_zeta(t + j, t + S + j, t + j, prec);
            } else
                acb_dirichlet_hurwitz_precomp_eval(t + j, tables[j], n - k + 1, n, prec);
            acb_add(t + j, t + j, t + NEAR, prec);
            acb_div(t + j, t + j, t + UNIT + j, prec);
        }
        acb_mul_si(t + H, t + LAMBDA, -1000000, prec);
        acb_expm1(t + H, t + H, prec);
        acb_div(t + H, t + H, t + LAMBDA, prec); /* -h/lambda */
        set_ratio(t + TERM, 1, n, prec);
        acb_add(t + TERM, t + TERM, t + C, prec);
        acb_mul(t + TERM, t + TERM, t + Q, prec);
        acb_mul(t + TERM, t + TERM, t + H, prec);
        acb_addmul_si(t + TERM, t + M, 2, prec);
        acb_addmul(t + C, t + TERM, t + H, prec);
        acb_mul_2exp_si(t + C, t + C, -(k == 0 || 2 * k == n));
        acb_add(t + SUM, t + SUM, t + C, prec);
    }
    print(t + SUM);
}

enum { EXPONENT, ROOT, Z, F, SLOPE, STEP };

/* One step towards the root x of z = x (F(x)/(nu n) - 1), for nu n = 137. It uses x F' = aF - 1/(1+x). */
static void newton_step(acb_ptr t, slong prec)
{
    f_fa(t + F, t + EXPONENT, prec);
    acb_add_ui(t + SLOPE, t + ROOT, 1, prec);
    acb_inv(t + SLOPE, t + SLOPE, prec);
    acb_submul(t + SLOPE, t + F, t + EXPONENT, prec);
    acb_sub_ui(t + F, t + F, 137, prec);
    acb_sub(t + SLOPE, t + F, t + SLOPE, prec);
    acb_mul(t + STEP, t + F, t + ROOT, prec);
    acb_submul_ui(t + STEP, t + Z, 137, prec);
    acb_div(t + STEP, t + STEP, t + SLOPE, prec);
    acb_sub(t + ROOT, t + ROOT, t + STEP, prec);
    acb_get_mid(t + ROOT, t + ROOT);
}

/* Each root starts from the one before, and the precision doubles with each step. Nothing is certified. */
static void wishart_r(acb_ptr t, slong prec)
{
    set_ratio(t + EXPONENT, -100, 137, prec);
    acb_set_d_d(t + ROOT, -0.001, -0.02);
    for (int k = 1; k <= 1000; k++) {
        acb_set_si_si(t + Z, k, 100);
        acb_div_si(t + Z, t + Z, 10000, prec);
        do
            newton_step(t, 64);
        while (arf_cmpabs_2exp_si(arb_midref(acb_realref(t + STEP)), -22) > 0);
        for (int halvings = FLINT_BIT_COUNT(prec / 32) - 1; halvings >= 0; halvings--)
            newton_step(t, (prec >> halvings) + 16);
        acb_inv(t + STEP, t + ROOT, prec);
        printf("%g,", k / 10000.0);
        print(t + STEP);
    }
}

static int run_program(const char *name, slong prec)
{
#define PROGRAM(f) if (strcmp(name, #f) == 0) return f(_acb_vec_init(16), prec), 0;
    PROGRAM(hurwitz_over_a) PROGRAM(hurwitz_over_s) PROGRAM(fa_over_x) PROGRAM(circle_loss) PROGRAM(wishart_r)
    fail("unknown program", name);
    return 1;
}
