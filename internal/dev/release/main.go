// Release makes the files of a release: an archive for each desktop platform, with the runtimes of all
// platforms in it, and their checksums.
//
//	go run ./internal/dev/release [-o dist] [-platforms linux-amd64,web] v1.2.3
package main

import (
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/signal"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/gamehost/gamehost/internal/ship/runtimes"
	"github.com/gamehost/gamehost/internal/ship/storefile"
)

var versionForm = regexp.MustCompile(`^v\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?$`)

func main() {
	log.SetFlags(0)
	out := flag.String("o", "dist", "the `folder` to write to")
	only := flag.String("platforms", "", "only these `platforms`, as in linux-amd64,web")
	flag.Parse()
	if flag.NArg() != 1 || !versionForm.MatchString(flag.Arg(0)) {
		log.Fatal("usage: go run ./internal/dev/release [-o FOLDER] [-platforms LIST] v1.2.3")
	}
	if err := run(flag.Arg(0), *only, *out); err != nil {
		log.Fatal("release: ", err)
	}
}

func run(version, only, out string) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	r := release{version: version}
	if r.platforms, err = choosePlatforms(only); err != nil {
		return err
	}
	var found bool
	if r.source, found = runtimes.CompiledFrom(); !found {
		return errors.New("run this from a checkout, without -trimpath")
	}
	if r.compiled, err = os.MkdirTemp("", "gamehost-release-"); err != nil {
		return err
	}
	defer os.RemoveAll(r.compiled)
	for _, p := range r.platforms {
		log.Println("compiling", p)
		recipe := runtimes.Recipe{Platform: p, Source: r.source, Version: version}
		if err := recipe.Compile(ctx, filepath.Join(r.compiled, p.String())); err != nil {
			return err
		}
		if recipe.Command = p.System != runtimes.Web; recipe.Command {
			if err := recipe.Compile(ctx, filepath.Join(r.compiled, p.String(), commandFolder)); err != nil {
				return err
			}
		}
	}
	return r.write(out)
}

func choosePlatforms(list string) ([]runtimes.Platform, error) {
	if list == "" {
		return runtimes.All, nil
	}
	var chosen []runtimes.Platform
	for name := range strings.SplitSeq(list, ",") {
		at := slices.IndexFunc(runtimes.All, func(p runtimes.Platform) bool { return p.String() == name })
		if at < 0 {
			return nil, fmt.Errorf("there is no platform %q; expected some of %v", name, runtimes.All)
		}
		chosen = append(chosen, runtimes.All[at])
	}
	return chosen, nil
}

// commandFolder, in that of a platform, has the gamehost command.
const commandFolder = "command"

type release struct {
	version   string
	platforms []runtimes.Platform
	source    string // the checkout
	compiled  string // has a folder for each platform
}

// write makes the archives and, once they are all there, their checksums.
func (r release) write(out string) error {
	if err := os.MkdirAll(out, 0o777); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(r.compiled, runtimes.VersionFile), []byte(r.version+"\n"), 0o666); err != nil {
		return err
	}
	var sums []byte
	for _, p := range r.platforms {
		if p.System == runtimes.Web {
			continue
		}
		folder := fmt.Sprintf("gamehost-%s-%s", r.version, p)
		name := folder + ".tar.gz"
		if p.System == runtimes.Windows {
			name = folder + ".zip"
		}
		log.Println("writing", name)
		var archive bytes.Buffer
		if err := storefile.ByName(name)(&archive, r.contents(p, folder), ""); err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(out, name), archive.Bytes(), 0o666); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive.Bytes()), name)
	}
	return os.WriteFile(filepath.Join(out, "SHA256SUMS"), sums, 0o666)
}

// contents returns the files of one platform's archive, all in folder.
func (r release) contents(own runtimes.Platform, folder string) []storefile.File {
	files := []storefile.File{{Name: path.Join(folder, own.Program()), Path: filepath.Join(r.compiled, own.String(), commandFolder, own.Program()), Runs: true}}
	add := func(name string, from ...string) {
		files = append(files, storefile.File{Name: path.Join(folder, name), Path: filepath.Join(from...)})
	}
	add(path.Join(runtimes.Folder, runtimes.VersionFile), r.compiled, runtimes.VersionFile)
	add("LICENSE", r.source, "LICENSE")
	add("gamehost-notices.txt", r.source, "internal", "ship", "notices.txt")
	for _, pattern := range []string{"README.md", "docs/*", "docs/images/*", "examples/*/*"} {
		manuals, _ := fs.Glob(os.DirFS(r.source), pattern) // only a bad pattern is an error
		for _, name := range manuals {
			if info, err := os.Stat(filepath.Join(r.source, name)); err == nil && !info.IsDir() {
				add(name, r.source, name)
			}
		}
	}
	for _, p := range r.platforms {
		for _, name := range p.Files() {
			add(path.Join(runtimes.Folder, p.String(), name), r.compiled, p.String(), name)
		}
	}
	return files
}
