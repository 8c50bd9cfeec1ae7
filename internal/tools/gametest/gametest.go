// Package gametest runs a game's *_test.lua files, each test in a game of its own. What a test can
// call is in test.lua.
package gametest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/gamehost/gamehost/internal/base/plural"
	"github.com/gamehost/gamehost/internal/game"
	"github.com/gamehost/gamehost/internal/sys/vfs"
	"github.com/gamehost/gamehost/internal/tools/coverage"
)

// Options choose the tests and how they run.
type Options struct {
	// File, if set, is the only one whose tests run.
	File string
	// Run keeps only the tests whose file or name contains it.
	Run string
	// Timeout is the real time that one test may take.
	Timeout time.Duration
	// Jobs is how many tests run at once.
	Jobs int
	// Update makes t.screenshot write each picture that is missing or different.
	Update bool
	// JUnit, if set, names a file for the results.
	JUnit string
	// Coverage, if set, names a file for the lines that ran, and adds a summary of them to the results.
	Coverage string
	// Window, if set, shows the tests, one after another and with no Timeout.
	Window *Window
}

type suite struct {
	Options
	setup      game.Setup
	pictures   *goldenPictures
	tally      *coverage.Tally // nil unless coverage is wanted
	invariants []string        // the files that declare any
	tests      []*test

	// In a Window.
	closed     bool
	unfinished int
}

// Run writes each result to the setup's Stdout. The error is a *game.Failure if any test fails.
func Run(ctx context.Context, setup game.Setup, o Options) error {
	if err := errors.Join(junitFile.Check(o.JUnit), coverage.LCOVFile.Check(o.Coverage)); err != nil {
		return err
	}
	s := &suite{Options: o, setup: setup, pictures: &goldenPictures{game: setup.Files.Game, update: o.Update, settled: map[string]bool{}}}
	if err := s.find(ctx); err != nil {
		return err
	}
	if o.Coverage != "" {
		var err error
		if s.tally, err = coverage.New(setup.Files.Game.FS); err != nil {
			return err
		}
	}
	if s.Window != nil {
		s.show(ctx)
	} else {
		inParallel(s.Jobs, s.tests, func(t *test) { s.play(ctx, t) }, func(t *test) { s.report(ctx, t) })
	}
	if ctx.Err() != nil {
		return game.Failf("the tests were interrupted")
	}
	if err := s.writeReports(); err != nil {
		return err
	}
	if failed := s.failures(); failed > 0 {
		return game.Failf("%d of %s failed", failed, plural.Count(len(s.tests), "test"))
	}
	if s.unfinished > 0 {
		return game.Failf("%d passed, and %d did not run to the end", len(s.tests), s.unfinished)
	}
	fmt.Fprintln(setup.Stdout, plural.Count(len(s.tests), "test"), "passed")
	return nil
}

// find lists the tests to run, and the files whose invariants hold in all of them.
func (s *suite) find(ctx context.Context) error {
	files, err := testFiles(s.setup.Files.Game.FS)
	if s.File != "" && !slices.Contains(files, s.File) {
		files = append(files, s.File) // in a hidden folder
	}
	if err != nil {
		return err
	} else if len(files) == 0 {
		return fmt.Errorf("%s has no file named *%s", s.setup.Path, Suffix)
	}
	chosen := func(file string) bool { return s.File == "" || s.File == file }
	var listings []*listing
	for _, file := range files {
		if chosen(file) || mayHaveInvariants(s.setup.Files.Game.FS, file) {
			listings = append(listings, &listing{file: file})
		}
	}
	inParallel(s.Jobs, listings, func(l *listing) { *l = *list(ctx, s.sandbox(), l.file, s.Timeout) }, func(l *listing) {
		if l.invariants > 0 {
			s.invariants = append(s.invariants, l.file)
		} else if l.err == nil && len(l.tests) == 0 {
			l.err = fmt.Errorf(`%s:1: no tests; write test("name", function(t) ... end)`, l.file)
		}
		if l.err != nil {
			s.tests = append(s.tests, &test{file: l.file, failure: l.err})
		}
		for _, t := range l.tests {
			if chosen(t.file) && strings.Contains(t.title(), s.Run) {
				s.tests = append(s.tests, t)
			}
		}
	})
	switch {
	case len(s.tests) > 0:
		return nil
	case s.Run != "":
		return fmt.Errorf("no test's file or name contains %q", s.Run)
	}
	return fmt.Errorf(`there are invariants, but no test to check them in; write test("name", function(t) ... end)`)
}

func (s *suite) sandbox() game.Setup {
	setup := s.setup.Sandboxed()
	setup.Pacing.Outside.Sealed = false // a test may write a report, or talk to a server
	setup.Files.Decoy = true
	setup.Once = true // a restart would lose the test, which lives in the game's Lua
	return setup
}

// inParallel does the work for that many items at a time, and then tells of each, in order.
func inParallel[T any](jobs int, items []T, work, tell func(T)) {
	done, queue := make([]chan struct{}, len(items)), make(chan int, len(items))
	for i := range items {
		done[i] = make(chan struct{})
		queue <- i
	}
	close(queue)
	for range min(max(jobs, 1), len(items)) {
		go func() {
			for i := range queue {
				work(items[i])
				close(done[i])
			}
		}()
	}
	for i, item := range items {
		<-done[i]
		tell(item)
	}
}

func (s *suite) report(ctx context.Context, t *test) {
	switch out := s.setup.Stdout; {
	case ctx.Err() != nil:
	case t.failure == nil:
		fmt.Fprintf(out, "%sok   %s\n", &t.output, t.title())
	default:
		fmt.Fprintf(out, "%sFAIL %s\n%v\n", &t.output, t.title(), t.failure)
	}
}

func (s *suite) failures() (count int) {
	for _, t := range s.tests {
		if t.failure != nil {
			count++
		}
	}
	return count
}

// rangesShown is how many ranges of missed lines the summary has for one file.
const rangesShown = 8

func (s *suite) writeReports() (err error) {
	if s.JUnit != "" {
		err = writeJUnit(s.JUnit, s.tests)
	}
	if s.tally == nil {
		return err
	}
	folder := ""
	if files := s.setup.Files.Game; files.IsFolder() {
		folder = files.Path
	}
	return errors.Join(err, s.tally.WriteSummary(s.setup.Stdout, rangesShown), coverage.LCOVFile.Write(s.Coverage, s.tally.LCOV(folder)))
}

// play runs a test through all its stages.
func (s *suite) play(ctx context.Context, t *test) {
	if t.failure != nil || ctx.Err() != nil {
		return
	}
	if s.Window == nil {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, s.Timeout)
		defer cancel()
	} else if s.closed {
		t.failure = errUnfinished
		return
	}
	began, saves := time.Now(), vfs.NewMemoryStore()
	saves.Fill(t.saves)
	for next := new(stage); next != nil && t.failure == nil; {
		if next.recorded != nil {
			t.output.reset() // all that is about to happen again
		}
		run := &testRun{stage: *next, suite: s, test: t}
		t.failure = explain(ctx, run.play(ctx, saves), run.waitsAt, s.Timeout)
		if next = run.next; run.viewer != nil && run.viewer.again {
			next, t.failure, saves = new(stage), nil, vfs.NewMemoryStore()
			saves.Fill(t.saves)
		}
	}
	t.took = time.Since(began)
}
