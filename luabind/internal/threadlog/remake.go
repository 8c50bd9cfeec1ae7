package threadlog

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/gamehost/gamehost/internal/lua/vm"
	"github.com/gamehost/gamehost/internal/sys/thread"
	"github.com/gamehost/gamehost/luabind/internal/bind"
	"github.com/gamehost/gamehost/luabind/internal/message"
)

// remaker is a replay's side.
type remaker struct {
	log      *Log
	workshop func() *bind.Registry
	objects  map[int]bind.Shared // by number
}

// answer decodes what a question was answered with, and then acts on the news that came with it.
func (r *remaker) answer(encoded, news string) (thread.Value, error) {
	if encoded == "" {
		return nil, errors.New("the recorded game did not ask this of its threads")
	}
	decoded, err := thread.Decode(encoded, r.object)
	if err == nil && news != "" {
		err = r.hear(news)
	}
	outcome := itemsOf(decoded)
	switch failure := outcome.text(1); {
	case err != nil || failure == "":
		return outcome.at(0), err
	case failure == thread.ErrClosed.Error():
		return nil, thread.ErrClosed
	default:
		return nil, errors.New(failure)
	}
}

func (r *remaker) hear(encoded string) error {
	news, err := thread.Decode(encoded, r.object)
	for _, item := range itemsOf(news) {
		l := itemsOf(item)
		if shared, ok := r.find(l.number(1)); ok && l.number(0) == formChanged {
			err = cmp.Or(err, r.change(shared, l.at(2)))
		} else {
			delete(r.objects, l.number(1))
		}
	}
	return err
}

// object makes or finds what a description stands for.
func (r *remaker) object(described thread.Value) (thread.Value, error) {
	switch l := itemsOf(described); l.number(0) {
	case formKnown:
		shared, ok := r.find(l.number(1))
		if ok && l.at(2) != thread.Bool(true) {
			return r.share(r.workshop().Adopt(shared)) // it came by way of a thread, and so as another Lua value
		} else if ok {
			return thread.Object{Shared: shared}, nil
		}
	case formNew:
		object, _ := l.at(2).(thread.Object)
		shared, ok := object.Shared.(bind.Shared)
		if !ok {
			break
		}
		if number := l.number(1); number > 0 {
			shared.Origin().History, r.objects[number] = &history{number: number}, shared
			r.log.numbered = max(r.log.numbered, number)
		}
		return object, r.change(shared, l.at(3))
	case formMade:
		results, err := r.call(l.text(1), itemsOf(l.at(2)))
		if result := l.number(3); err != nil || result < 1 || result > len(results) {
			return nil, cmp.Or(err, thread.ErrEncoding)
		}
		made, err := r.share(results[l.number(3)-1])
		if err != nil {
			return nil, err
		}
		return made, r.change(made.Shared.(bind.Shared), l.at(4))
	case formMissing:
		return nil, fmt.Errorf("the recording does not hold the %s that a thread sent", l.text(1))
	}
	return nil, thread.ErrEncoding
}

func (r *remaker) share(v vm.Value) (thread.Object, error) {
	if p, ok := bind.ProxyOf(v); ok {
		if shared, usable := p.Share(); usable {
			return thread.Object{Shared: shared}, nil
		}
	}
	return thread.Object{}, errors.New("what a thread made from one of the game's files cannot be made again")
}

func (r *remaker) change(shared bind.Shared, changes thread.Value) error {
	for _, change := range itemsOf(changes) {
		if l := itemsOf(change); l.number(0) == formCall {
			if _, err := r.call(l.text(1), append(items{thread.Object{Shared: shared}}, itemsOf(l.at(2))...)); err != nil {
				return err
			}
		} else if !setContent(r.log.game, shared.Object(), l.number(1), l.text(2)) {
			return thread.ErrEncoding
		}
	}
	return nil
}

// call calls a function or a method of the API, as the thread did.
func (r *remaker) call(name string, args items) ([]vm.Value, error) {
	workshop := r.workshop()
	owner, member, isMethod := strings.Cut(name, ":")
	functions, found := workshop.Types()[owner]
	if !isMethod {
		owner, member, _ = strings.Cut(strings.TrimPrefix(name, "love."), ".")
		functions, found = workshop.Modules()[owner]
	}
	if !found || unnoted.MatchString(name) {
		return nil, thread.ErrEncoding
	}
	results, err := workshop.Lua.Call(functions.Field(member), message.AllToLua(workshop, args)...)
	if err != nil {
		return nil, fmt.Errorf("what a thread made with %s cannot be made again: %s", name, err.Error())
	}
	return results, nil
}
