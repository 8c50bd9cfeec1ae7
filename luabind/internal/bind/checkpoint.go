package bind

// Saver keeps for a checkpoint what is about to change.
type Saver interface {
	// Touch saves an object, but not the bytes of a Data.
	Touch(pointer any)
	// TouchBytes saves content[from:to].
	TouchBytes(content []byte, from, to int)
}

// SaveWith has each object saved when it is first used after a checkpoint.
func (r *Registry) SaveWith(saver Saver) {
	r.saver = saver
	r.Lua.OnTouch(func(payload any) {
		p, ok := payload.(*Proxy)
		if !ok || !p.isNewData() {
			saver.Touch(payload)
		}
		if ok && p.isExposed() {
			p.touchContent()
		}
		if ok && r.Used != nil {
			r.Used(p)
		}
	})
}

// Touch comes before a change to an object that the binding has from its closure, and not from an argument.
func (c Call) Touch(pointer any) {
	if saver := c.registry.saver; saver != nil {
		saver.Touch(pointer)
	}
}

// TouchBytes comes before a write to content[from:to], where content is all the bytes of a Data.
func (r *Registry) TouchBytes(content []byte, from, to int) {
	if r.saver != nil {
		r.saver.TouchBytes(content, from, to)
	}
}

// Expose comes before the object's bytes are given to what writes without TouchBytes: a pointer or a thread.
// From then on, any use of the object saves them all.
func (p *Proxy) Expose() {
	if !p.exposed {
		p.exposed = true
		p.touchContent()
	}
}

// isNewData reports whether no checkpoint has the proxy, and it leads only to bytes, which TouchBytes covers. To save it
// would keep all that a loading screen decodes and drops until the next checkpoint.
func (p *Proxy) isNewData() bool {
	_, isData := p.object.(hasBytes)
	return isData && !p.travelled && p.born == p.owner.Lua.UndoLog().Epoch
}

// isExposed is also true of an object that came from a thread which writes to it.
func (p *Proxy) isExposed() bool {
	history, ok := p.History.(interface{ Altered() bool })
	return p.exposed || ok && history.Altered()
}

func (p *Proxy) touchContent() {
	if data, ok := p.object.(hasBytes); ok {
		content := data.Bytes()
		p.owner.TouchBytes(content, 0, len(content))
	}
}
