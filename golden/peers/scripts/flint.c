/* FLINT's side of the comparison, built and run by the Go program in the folder above.
 *
 *   flint show NAME DIGITS RE IM ...   prints one value of a function.
 *   flint PROGRAM DIGITS               runs one of the programs in programs.c.
 *   flint                              serves requests.
 *
 * A request is one line, NAME PREC ROUNDS SETS ARITY, and then SETS * ARITY complex
 * arguments, each two lines of arb_dump_str. With ROUNDS = 0 the answer is the value at the
 * first set, in the same form. Otherwise it is the processor seconds that so many passes
 * over all the sets take.
 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <flint/acb.h>
#include <flint/acb_dirichlet.h>
#include <flint/acb_hypgeom.h>
#include <flint/acb_poly.h>
#include <flint/arb_hypgeom.h>

typedef void function(acb_t z, acb_srcptr x, slong prec);

#define RE(k) acb_realref(x + (k))
#define OUT acb_realref(z)
#define DEFINE(name) static void f_##name(acb_t z, acb_srcptr x, slong prec)

#define TABLE_ROWS 4096

/* zeta(s, k/4097) for k = 1..4096, set-up included. */
DEFINE(hurwitz_table)
{
    acb_dirichlet_hurwitz_precomp_t plan;
    acb_dirichlet_hurwitz_precomp_init_num(plan, x, 0, TABLE_ROWS, prec);
    for (ulong k = 1; k <= TABLE_ROWS; k++)
        acb_dirichlet_hurwitz_precomp_eval(z, plan, k, TABLE_ROWS + 1, prec);
    acb_dirichlet_hurwitz_precomp_clear(plan);
}

/* The integral of t^a/(t+x) over [0, 1], as 2F1(1, 1+a; 2+a; -1/x) / ((1+a)x). */
DEFINE(fa)
{
    acb_ptr t = _acb_vec_init(4);
    acb_one(t);
    acb_add_ui(t + 1, x, 1, prec);
    acb_add_ui(t + 2, x, 2, prec);
    acb_inv(t + 3, x + 1, prec);
    acb_neg(t + 3, t + 3);
    acb_hypgeom_2f1(z, t, t + 1, t + 2, t + 3, ACB_HYPGEOM_2F1_BC | ACB_HYPGEOM_2F1_ABC, prec);
    acb_mul(t, t + 1, x + 1, prec);
    acb_div(z, z, t, prec);
    _acb_vec_clear(t, 4);
}

/* Coefficient k of zeta(s + t, a) in t, times k!, for the arguments s, a and k. */
DEFINE(hurwitz_derivative)
{
    slong k = arf_get_si(arb_midref(RE(2)), ARF_RND_NEAR);
    acb_ptr jet = _acb_vec_init(k + 1);
    _acb_poly_zeta_cpx_series(jet, x, x + 1, 0, k + 1, prec);
    for (acb_set(z, jet + k); k > 1; k--)
        acb_mul_si(z, z, k, prec);
    _acb_vec_clear(jet, arf_get_si(arb_midref(RE(2)), ARF_RND_NEAR) + 1);
}

/* Its derivative of order k in a, over k!, is (-1)^k (s)_k/k! zeta(s + k, a); here the
 * arguments are s, a, the order in s, which is 0 or 1, and k. */
DEFINE(hurwitz_mixed)
{
    slong k = arf_get_si(arb_midref(RE(3)), ARF_RND_NEAR);
    acb_ptr t = _acb_vec_init(5);
    acb_add_si(t + 4, x, k, 2 * prec);
    int pole = k > 0 && acb_is_one(t + 4); /* which the last factor of (s)_k cancels */
    _acb_poly_zeta_cpx_series(t, t + 4, x + 1, pole, 2, prec);
    if (pole) {
        acb_div_si(t + 1, t, -k, prec);
        acb_set_si(t, -k);
        acb_inv(t, t, prec);
    }
    for (slong j = 0; j < k - pole; j++) {
        acb_add_si(t + 4, x, j, 2 * prec);
        acb_set(t + 2, t);
        acb_addmul(t + 2, t + 1, t + 4, prec);
        acb_div_si(t + 1, t + 2, -j - 1, prec);
        acb_mul(t, t, t + 4, prec);
        acb_div_si(t, t, -j - 1, prec);
    }
    acb_set(z, t + !acb_is_zero(x + 2));
    _acb_vec_clear(t, 5);
}

DEFINE(symzeta)
{
    arb_t t;
    arb_init(t);
    arb_sub_ui(t, RE(1), 1, 2 * prec);
    arb_neg(t, t);
    arb_hurwitz_zeta(t, RE(0), t, prec);
    arb_hurwitz_zeta(OUT, RE(0), RE(1), prec);
    arb_add(OUT, OUT, t, prec);
    arb_clear(t);
}

DEFINE(beta)
{
    arb_t t;
    arb_init(t);
    arb_add(t, RE(0), RE(1), 2 * prec);
    arb_rgamma(OUT, t, prec);
    for (int k = 0; k < 2; k++) {
        arb_gamma(t, RE(k), prec);
        arb_mul(OUT, OUT, t, prec);
    }
    arb_clear(t);
}

DEFINE(abs) { arb_abs(OUT, RE(0)); }
DEFINE(sign) { arb_sgn(OUT, RE(0)); }

#define TERMS 32

/* The sum of x[k] * x[TERMS + k]; a stride of 2 skips the imaginary parts. */
DEFINE(dot) { arb_dot(OUT, NULL, 0, RE(0), 2, RE(TERMS), 2, TERMS, prec); }

#define REAL1(X) X(sqr) X(inv) X(sqrt) X(exp) X(expm1) X(log) X(log1p) X(sin) X(cos) X(tan) X(cot) \
    X(sinc) X(atan) X(sinh) X(cosh) X(tanh) X(sin_pi) X(cos_pi) X(floor) X(gamma) X(lgamma) X(digamma) X(zeta)
#define REAL2(X) X(add) X(sub) X(mul) X(div) X(pow) X(atan2) X(min) X(max) X(hurwitz_zeta)
#define COMPLEX1(X) X(sqr) X(inv) X(sqrt) X(exp) X(expm1) X(log) X(log1p) X(sin) X(cos) X(tan) X(cot) \
    X(sinc) X(atan) X(sinh) X(cosh) X(tanh) X(gamma) X(lgamma) X(digamma)
#define COMPLEX2(X) X(add) X(mul) X(div) X(pow) X(hurwitz_zeta)
#define COMPLEX_TO_REAL(X) X(abs) X(arg)

#define DEFINE_REAL1(f) DEFINE(f) { arb_##f(OUT, RE(0), prec); }
#define DEFINE_REAL2(f) DEFINE(f) { arb_##f(OUT, RE(0), RE(1), prec); }
#define DEFINE_COMPLEX1(f) DEFINE(complex_##f) { acb_##f(z, x, prec); }
#define DEFINE_COMPLEX2(f) DEFINE(complex_##f) { acb_##f(z, x, x + 1, prec); }
#define DEFINE_COMPLEX_TO_REAL(f) DEFINE(complex_##f) { acb_##f(OUT, x, prec); }
REAL1(DEFINE_REAL1)
REAL2(DEFINE_REAL2)
COMPLEX1(DEFINE_COMPLEX1)
COMPLEX2(DEFINE_COMPLEX2)
COMPLEX_TO_REAL(DEFINE_COMPLEX_TO_REAL)

#define ENTRY(f) {#f, f_##f},
#define COMPLEX_ENTRY(f) ENTRY(complex_##f)
static const struct { const char *name; function *f; } functions[] = {
    REAL1(ENTRY) REAL2(ENTRY) COMPLEX1(COMPLEX_ENTRY) COMPLEX2(COMPLEX_ENTRY) COMPLEX_TO_REAL(COMPLEX_ENTRY)
    ENTRY(hurwitz_table) ENTRY(hurwitz_derivative) ENTRY(hurwitz_mixed) ENTRY(symzeta) ENTRY(beta)
    ENTRY(fa) ENTRY(abs) ENTRY(sign) ENTRY(dot)
};

static void fail(const char *what, const char *detail)
{
    fprintf(stderr, "%s: %s\n", what, detail);
    exit(1);
}

static function *find(const char *name)
{
    for (size_t i = 0; i < sizeof functions / sizeof *functions; i++)
        if (strcmp(functions[i].name, name) == 0)
            return functions[i].f;
    fail("unknown function", name);
    return NULL;
}

static char *read_line(void)
{
    static char *line;
    static size_t size;
    if (getline(&line, &size, stdin) < 0)
        exit(0);
    line[strcspn(line, "\n")] = 0;
    return line;
}

static void read_ball(arb_t x)
{
    char *line = read_line();
    if (arb_load_str(x, line))
        fail("not a ball", line);
}

static void write_ball(const arb_t x)
{
    char *text = arb_is_finite(x) ? arb_dump_str(x) : NULL;
    puts(text ? text : "indeterminate");
    flint_free(text);
}

static double now(void)
{
    struct timespec t;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &t);
    return t.tv_sec + 1e-9 * t.tv_nsec;
}

static void serve(void)
{
    for (;;) {
        char name[64], *line = read_line();
        long prec, rounds, sets, arity;
        if (sscanf(line, "%63s %ld %ld %ld %ld", name, &prec, &rounds, &sets, &arity) != 5)
            fail("not a request", line);
        function *f = find(name);
        acb_ptr x = _acb_vec_init(sets * arity + 1), z = x + sets * arity;
        for (long i = 0; i < sets * arity; i++) {
            read_ball(acb_realref(x + i));
            read_ball(acb_imagref(x + i));
        }
        if (rounds == 0) {
            f(z, x, prec);
            write_ball(acb_realref(z));
            write_ball(acb_imagref(z));
        } else {
            double start = now();
            for (long round = 0; round < rounds; round++)
                for (long set = 0; set < sets; set++)
                    f(z, x + set * arity, prec);
            printf("%.9f\n", now() - start);
        }
        fflush(stdout);
        _acb_vec_clear(x, sets * arity + 1);
    }
}

static long digits;

/* Prints the real part, and the imaginary part if there is one. */
static void print(const acb_t z)
{
    arb_printn(acb_realref(z), digits, ARB_STR_NO_RADIUS);
    if (!acb_is_real(z)) {
        putchar(',');
        arb_printn(acb_imagref(z), digits, ARB_STR_NO_RADIUS);
    }
    putchar('\n');
}

#include "programs.c"

int main(int argc, char **argv)
{
    if (argc == 1)
        serve();
    int show = strcmp(argv[1], "show") == 0;
    digits = atol(argv[2 + show]);
    slong prec = digits * 3.3219281 + 14;
    if (!show)
        return run_program(argv[1], prec);
    acb_ptr z = _acb_vec_init(argc), x = z + 1;
    for (int i = 4; i < argc; i++)
        arb_set_str(i % 2 ? acb_imagref(x + i / 2 - 2) : acb_realref(x + i / 2 - 2), argv[i], prec);
    find(argv[2])(z, x, prec);
    print(z);
}
