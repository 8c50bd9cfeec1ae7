package main

import (
	"fmt"
	"io"
	"math"
	"text/tabwriter"
)

// report prints each cost, and after a rival's how many times as much the first player took.
func report(out io.Writer, area, unit string, players []player, rows []row) error {
	w := tabwriter.NewWriter(out, 0, 0, 2, ' ', tabwriter.AlignRight)
	fmt.Fprintf(w, "%s\t%s %s\t", area, players[0].name, unit)
	for _, rival := range players[1:] {
		fmt.Fprintf(w, "%s %s\tratio\t", rival.name, unit)
	}
	logSums := make([]float64, len(players)-1)
	for _, r := range rows {
		fmt.Fprintf(w, "\n%s\t%.2f\t", r.scene, r.costs[0])
		for i, rival := range r.costs[1:] {
			ratio := r.costs[0] / rival
			logSums[i] += math.Log(ratio)
			fmt.Fprintf(w, "%.2f\t%.2f\t", rival, ratio)
		}
	}
	fmt.Fprint(w, "\ngeometric mean\t\t")
	for _, sum := range logSums {
		fmt.Fprintf(w, "\t%.2f\t", math.Exp(sum/float64(len(rows))))
	}
	fmt.Fprint(w, "\n\n")
	return w.Flush()
}
