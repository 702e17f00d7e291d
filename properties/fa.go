package properties

func faProperties() []Property {
	a, x := Real("a", "-0.999", "12"), Magnitude("x", -20, 20)
	re, im := Real("u", "-2", "2"), Magnitude("v", -20, 0)
	return []Property{
		Equal("fa.recurrence", "fa(a + 1, u + v*i)", "1/(a + 1) - (u + v*i)*fa(a, u + v*i)", a, re, im),
		Equal("fa.halving", "fa(a, x^2)", "fa(2*a, x*i) + fa(2*a, -x*i)", Real("a", "-0.499", "6"), x),
		Equal("fa.integral", "fa(a, x)", "integral(t -> t^a/(t + x), 0, 1)", a, Magnitude("x", -4, 4)).Costly(5),
		Encloses("fa.balls", "fa(a, x)", a, x),
	}
}
