package vm

import "time"

// Zone is what local time is at some moment.
type Zone struct {
	Name   string
	Offset int // in seconds east of UTC
	IsDST  bool
}

// ZoneOf returns that of a moment in its own location.
func ZoneOf(moment time.Time) Zone {
	name, offset := moment.Zone()
	return Zone{name, offset, moment.IsDST()}
}

// unixTime is C's mktime for the fields of wall, which is in UTC. A boolean isDST says whether they are in summer time.
func (s *State) unixTime(wall time.Time, local *time.Location, isDST Value) int64 {
	zoneAt := func(seconds int64) Zone { return s.options.Zone(time.Unix(seconds, 0).In(local)) }
	zone := zoneAt(wall.Unix() - int64(zoneAt(wall.Unix()).Offset))
	const quarter = 91 * 24 * 60 * 60 // some quarter of the year has the other time, if the zone has two
	for ahead := int64(1); ahead <= 3 && !IsNil(isDST) && zone.IsDST != Truthy(isDST); ahead++ {
		if other := zoneAt(wall.Unix() + ahead*quarter); other.IsDST != zone.IsDST {
			zone = other
		}
	}
	return wall.Unix() - int64(zone.Offset)
}
