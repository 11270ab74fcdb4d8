package class

import "errors"

// ErrNamesHidden refuses anything that would put a real name or a code in a window that may be on a projector.
var ErrNamesHidden = errors.New("the names are hidden, and that would show a name or a code; off the projector, choose Show names first")

// checkMayShow refuses anybody but the teacher, and the teacher too while their window hides the names.
func (d *Desk) checkMayShow() error {
	if err := d.checkAsker(); err != nil {
		return err
	}
	if d.asker != nil && d.asker.HidesNames() {
		return ErrNamesHidden
	}
	return nil
}
