package main

import (
	"strings"
	"testing"
)

func TestReportGivesRatiosAndTheirGeometricMean(t *testing.T) {
	var out strings.Builder
	rows := []row{{"a", []float64{20, 10}}, {"b", []float64{80, 10}}}
	if err := report(&out, "lua", "ms", []player{{name: "ours"}, {name: "theirs"}}, rows); err != nil {
		t.Fatal(err)
	}
	const want = "lua ours ms theirs ms ratio a 20.00 10.00 2.00 b 80.00 10.00 8.00 geometric mean 4.00"
	if got := strings.Join(strings.Fields(out.String()), " "); got != want {
		t.Errorf("got %q", got)
	}
}
