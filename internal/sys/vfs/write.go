package vfs

// target returns the place of a name in the save directory.
func (f *FS) target(name string) (location, error) {
	folder := f.state().save
	if folder == nil {
		return location{}, errNoIdentity
	}
	cleaned, err := clean(name)
	if err != nil {
		return location{}, fileError{"open", name, err}
	}
	return location{f, f.tape, folder, cleaned, saveKey(cleaned)}, nil
}

// fileTarget is target for a file that is about to be written.
func (f *FS) fileTarget(name string) (location, error) {
	l, err := f.target(name)
	if err != nil {
		return l, err
	}
	if err := l.prepare(); err != nil {
		return l, fileError{"open", name, err}
	}
	return l, nil
}

// Write replaces name in the save directory atomically: after a crash or a failure, the file holds
// either all of data or what it held before.
func (f *FS) Write(name string, data []byte) error {
	l, err := f.fileTarget(name)
	if err != nil {
		return err
	}
	if err := l.replace(data); err != nil {
		return fileError{"write", name, err}
	}
	return nil
}

// Append adds data to name in the save directory.
func (f *FS) Append(name string, data []byte) error {
	l, err := f.fileTarget(name)
	if err != nil {
		return err
	}
	if err := (&writer{location: l}).write(data, AtEnd); err != nil {
		return fileError{"write", name, err}
	}
	return nil
}

// Mkdir makes a directory and its parents in the save directory.
func (f *FS) Mkdir(name string) error {
	l, err := f.target(name)
	if err != nil {
		return err
	}
	return l.tape.change(l.key, func() error { return l.folder.mkdir(l.name) })
}

// Remove deletes a file or an empty directory from the save directory.
func (f *FS) Remove(name string) error {
	l, err := f.target(name)
	if err != nil {
		return err
	}
	if l.name == top {
		return ErrBadName
	}
	return l.remove()
}
