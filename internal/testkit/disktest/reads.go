package disktest

import (
	"context"

	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/passcode"
)

func read[T any](ctx context.Context, d *Disk, call func() (T, error)) (value T, err error) {
	err = d.reads.meet(ctx, func() error {
		value, err = call()
		return err
	})
	return value, err
}

// Profile meets the fault of reads.
func (d *Disk) Profile(ctx context.Context, player model.Identity) (model.Profile, error) {
	return read(ctx, d, func() (model.Profile, error) { return d.Store.Profile(ctx, player) })
}

// PlayerByCode meets the fault of reads.
func (d *Disk) PlayerByCode(ctx context.Context, hashes []model.CodeHash) (model.Profile, error) {
	return read(ctx, d, func() (model.Profile, error) { return d.Store.PlayerByCode(ctx, hashes) })
}

// Browser meets the fault of reads.
func (d *Disk) Browser(ctx context.Context, token model.BrowserToken) (model.BrowserSignIn, error) {
	return read(ctx, d, func() (model.BrowserSignIn, error) { return d.Store.Browser(ctx, token) })
}

// Notices meets the fault of reads.
func (d *Disk) Notices(ctx context.Context, after int64) ([]model.Notice, error) {
	return read(ctx, d, func() ([]model.Notice, error) { return d.Store.Notices(ctx, after) })
}

// LoadGame meets the fault of reads.
func (d *Disk) LoadGame(ctx context.Context, id model.GameID) (model.SavedGame, error) {
	return read(ctx, d, func() (model.SavedGame, error) { return d.Store.LoadGame(ctx, id) })
}

// OpenRooms meets the fault of reads.
func (d *Disk) OpenRooms(ctx context.Context) ([]model.SavedGame, error) {
	return read(ctx, d, func() ([]model.SavedGame, error) { return d.Store.OpenRooms(ctx) })
}

// Unfinished meets the fault of reads.
func (d *Disk) Unfinished(ctx context.Context, player model.Identity, most int) ([]model.Summary, error) {
	return read(ctx, d, func() ([]model.Summary, error) { return d.Store.Unfinished(ctx, player, most) })
}

// CountGames meets the fault of reads.
func (d *Disk) CountGames(ctx context.Context, player model.Identity) (int, error) {
	return read(ctx, d, func() (int, error) { return d.Store.CountGames(ctx, player) })
}

// History meets the fault of reads.
func (d *Disk) History(ctx context.Context, player model.Identity, page model.Page) ([]model.Summary, error) {
	return read(ctx, d, func() ([]model.Summary, error) { return d.Store.History(ctx, player, page) })
}

// Stats meets the fault of reads.
func (d *Disk) Stats(ctx context.Context, player model.Identity) (model.Stats, error) {
	return read(ctx, d, func() (model.Stats, error) { return d.Store.Stats(ctx, player) })
}

// Leaderboard meets the fault of reads.
func (d *Disk) Leaderboard(ctx context.Context, class model.ClassID, most int) (model.Leaderboard, error) {
	return read(ctx, d, func() (model.Leaderboard, error) { return d.Store.Leaderboard(ctx, class, most) })
}

// UngradedWin meets the fault of reads.
func (d *Disk) UngradedWin(ctx context.Context, player model.Identity, before model.GameID) (model.GameID, error) {
	return read(ctx, d, func() (model.GameID, error) { return d.Store.UngradedWin(ctx, player, before) })
}

// TourGame meets the fault of reads.
func (d *Disk) TourGame(ctx context.Context, player model.Identity, place model.TourPlace) (model.GameID, error) {
	return read(ctx, d, func() (model.GameID, error) { return d.Store.TourGame(ctx, player, place) })
}

// DailyGame meets the fault of reads.
func (d *Disk) DailyGame(ctx context.Context, player model.Identity, date model.Date) (model.GameID, error) {
	return read(ctx, d, func() (model.GameID, error) { return d.Store.DailyGame(ctx, player, date) })
}

// DayTable meets the fault of reads.
func (d *Disk) DayTable(ctx context.Context, class model.ClassID, date model.Date, most int) ([]model.DayStanding, error) {
	return read(ctx, d, func() ([]model.DayStanding, error) { return d.Store.DayTable(ctx, class, date, most) })
}

// Classes meets the fault of reads.
func (d *Disk) Classes(ctx context.Context) ([]model.Class, error) {
	return read(ctx, d, func() ([]model.Class, error) { return d.Store.Classes(ctx) })
}

// Class meets the fault of reads.
func (d *Disk) Class(ctx context.Context, id model.ClassID) (model.Class, error) {
	return read(ctx, d, func() (model.Class, error) { return d.Store.Class(ctx, id) })
}

// Tries meets the fault of reads.
func (d *Disk) Tries(ctx context.Context, class model.ClassID, task model.TaskNumber) ([]model.SetSeat, error) {
	return read(ctx, d, func() ([]model.SetSeat, error) { return d.Store.Tries(ctx, class, task) })
}

// SetSeats meets the fault of reads.
func (d *Disk) SetSeats(ctx context.Context, class model.ClassID) ([]model.SetSeat, error) {
	return read(ctx, d, func() ([]model.SetSeat, error) { return d.Store.SetSeats(ctx, class) })
}

// Addresses meets the fault of reads.
func (d *Disk) Addresses(ctx context.Context) (model.Addresses, error) {
	return read(ctx, d, func() (model.Addresses, error) { return d.Store.Addresses(ctx) })
}

// Salts meets the fault of reads.
func (d *Disk) Salts(ctx context.Context) (passcode.Salts, error) {
	return read(ctx, d, func() (passcode.Salts, error) { return d.Store.Salts(ctx) })
}
