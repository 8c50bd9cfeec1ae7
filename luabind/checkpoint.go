package luabind

import "github.com/gamehost/gamehost/internal/base/copier"

// VisitServices calls save with pointers that lead to all the state which a binding can change without
// being handed an object.
func (r *Runtime) VisitServices(save func(pointer any)) {
	save(&r.modules)
	save(r.Stdio)
	save(&r.registry.WarnsOfDeprecation)
}

// SaveWith sets what is given each object, before a binding can first change it after a checkpoint.
func (r *Runtime) SaveWith(saver *copier.Copier) { r.registry.SaveWith(saver) }

// StartReplayedThreads starts those that the game believes to be running, unless it has real ones.
func (r *Runtime) StartReplayedThreads() { r.modules.thread.StartReplayed() }

// WatchObjects sets what is told of each new object, and of each that is first used after a checkpoint.
func (r *Runtime) WatchObjects(made, used func(*Proxy)) {
	r.registry.Made, r.registry.Used = made, used
}
