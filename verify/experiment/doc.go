// Package experiment confronts the theory with random matrices and real data.
//
// It simulates kernel regression on the Wishart, Cosine Wishart and Circle
// models ([Regression]) and between a teacher and a student on a sphere
// ([Sphere]), and measures the exponents of a data set ([Measure]).
//
// These results are computed in float64 and are not certified: each carries a
// standard error instead. They depend on the seed, and never on the number of
// workers. The one exception is [CircleDesign], whose Gram matrices are beyond
// float64 and whose loss is a ball.
package experiment
