package threadlog

import (
	"encoding/binary"

	"github.com/gamehost/gamehost/internal/audio/sound"
	"github.com/gamehost/gamehost/internal/base/geom"
	"github.com/gamehost/gamehost/internal/base/random"
	"github.com/gamehost/gamehost/internal/gfx/pixels"
	"github.com/gamehost/gamehost/internal/sys/data"
	"github.com/gamehost/gamehost/internal/sys/thread"
	"github.com/gamehost/gamehost/luabind/internal/bind"
)

// contentOf returns the state of an object if that is bytes, which may be the object's own.
// The methods of such an object are not noted one by one: there may be millions.
func contentOf(object any) (content []byte, ok bool) {
	switch object := object.(type) {
	case data.Data: // or a random.Generator, which has the same method
		return object.Bytes(), true
	case *geom.Matrix:
		content, _ = binary.Append(nil, binary.LittleEndian, object) // a matrix has a fixed size
		return content, true
	}
	return nil, false
}

// setContent overwrites part of what contentOf gives, and reports whether it fitted.
func setContent(game *bind.Registry, object any, offset int, bytes string) bool {
	content, _ := contentOf(object)
	if offset < 0 || offset > len(content)-len(bytes) {
		return false
	}
	game.TouchBytes(content, offset, offset+len(bytes))
	copy(content[offset:], bytes)
	switch object := object.(type) {
	case *random.Generator:
		object.SetBytes(content)
	case *geom.Matrix:
		_, _ = binary.Decode(content, binary.LittleEndian, object) // it is as long as Append made it
	}
	return true
}

// contentChange returns the one stretch of now that holds all differences from before, which may be nil.
func contentChange(before, now []byte) (change thread.Table, differs bool) {
	start, end := 0, len(now)
	if len(before) == len(now) {
		for start < end && before[start] == now[start] {
			start++
		}
		for end > start && before[end-1] == now[end-1] {
			end--
		}
	}
	return form(formContent, thread.Number(start), thread.String(now[start:end])), start < end
}

// copyOf describes an object by its present content, if it can be made from that.
func copyOf(object any) (made thread.Table, ok bool) {
	content, _ := contentOf(object)
	filled := func(function string, args ...thread.Value) (thread.Table, bool) {
		change, _ := contentChange(nil, content)
		return form(formMade, thread.String(function), list(args...), thread.Number(1), list(change)), true
	}
	switch object := object.(type) {
	case *pixels.Image:
		return filled("love.image.newImageData", thread.Number(object.Width), thread.Number(object.Height), thread.String(object.Format.String()))
	case *sound.Data:
		return filled("love.sound.newSoundData",
			thread.Number(object.Frames()), thread.Number(object.Rate), thread.Number(object.Bits), thread.Number(object.Channels))
	case *data.File:
		return fileCopy(object.Name, content), true
	case *data.Block:
		return filled("love.data.newByteData", thread.Number(len(content)))
	case *random.Generator:
		return filled("love.math.newRandomGenerator")
	case *geom.Matrix:
		return filled("love.math.newTransform")
	}
	return nil, false
}

func fileCopy(name string, content []byte) thread.Table {
	return form(formMade, thread.String("love.filesystem.newFileData"), list(thread.String(content), thread.String(name)), thread.Number(1))
}
