package direct

import (
	"context"
	"errors"
	"fmt"
	"math/big"
	"sync"
	"testing"
)

const testPrec precision = 160

func wantClose(t *testing.T, name string, got, want *big.Float) {
	t.Helper()
	if !precision(140).negligible(testPrec.sub(got, want), want) {
		t.Errorf("%s = %.48g, want %.48g", name, got, want)
	}
}

func TestKernelSeriesMatchesClosedForms(t *testing.T) {
	p := testPrec
	series, err := p.fourierMatrices(t.Context(), 2, p.int(2), p.int(4))
	if err != nil {
		t.Fatal(err)
	}
	pi2 := p.mul(p.pi(), p.pi())
	wantClose(t, "S_2(0)", series[0][0][0], p.sub(p.quo(pi2, p.int(3)), p.int(1)))
	wantClose(t, "S_2(1/2)", series[0][0][1], p.sub(p.quo(pi2, p.int(6)), p.int(1)))
	wantClose(t, "S_4(0)", series[1][1][1], p.sub(p.quo(p.mul(pi2, pi2), p.int(45)), p.int(1)))
}

func TestHeavyBallConvergesToInterpolation(t *testing.T) {
	fit, err := BrownianFit(Descent{big.NewRat(1, 1), big.NewRat(1, 2), 400}, 3, uint(testPrec))
	if err != nil {
		t.Fatal(err)
	}
	wantClose(t, "fit of a label", fit[1][1], testPrec.int(1))
}

func TestSingularRidgeIsAnError(t *testing.T) {
	if _, err := BrownianFit(Ridge{big.NewRat(-1, 1)}, 1, 64); !errors.Is(err, ErrSingular) {
		t.Errorf("got %v, want ErrSingular", err)
	}
}

// Under the race detector this fails without the guard on the cache of pi.
func TestConcurrentLogsAtRisingPrecision(t *testing.T) {
	var group sync.WaitGroup
	for _, p := range []precision{160, 256, 900, 1100, 1500, 2000} {
		group.Go(func() { wantClose(t, "exp(log 3)", Exp(Log(p.int(3))), p.int(3)) })
	}
	group.Wait()
}

func ExampleCircle_Loss() {
	model := Circle{Nu: big.NewRat(3, 2), Kappa: big.NewRat(1, 1), Sigma2: new(big.Rat), N: 4}
	loss, err := model.Loss(context.Background(), Ridge{Eta: big.NewRat(1, 10)}, 96)
	fmt.Printf("%.15f %v\n", loss, err)
	// Output: 0.579878681577113 <nil>
}
