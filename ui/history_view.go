package ui

import (
	"cmp"
	"context"

	"charm.land/bubbles/v2/key"
	tea "charm.land/bubbletea/v2"

	"github.com/recess/recess/internal/catalog/review"
	"github.com/recess/recess/internal/match"
	"github.com/recess/recess/internal/model"
	"github.com/recess/recess/internal/player/history"
	"github.com/recess/recess/ui/internal/draw"
	"github.com/recess/recess/ui/internal/keys"
)

const (
	// historyPage is how many games are read at a time, so that opening History
	// costs the same however many there are.
	historyPage = 60
	// readAhead is how near the end the cursor comes before the next page is read. It is more than a screen.
	readAhead = 30
	pageStep  = 10
)

// historyView is the table of games and the statistics.
type historyView struct {
	*app
	loaded bool
	games  []model.Summary
	// next is the page after the games, or nil if there is none.
	next   *model.Page
	stats  model.Stats
	cursor int

	// statsOnly is for a window without room for both.
	statsOnly bool
}

type (
	historyLoaded struct {
		page  history.Page
		stats model.Stats
		err   error
	}
	olderGamesLoaded struct{ page history.Page }
	gameDeleted      struct{}
)

func (h *historyView) update(msg tea.Msg) tea.Cmd {
	switch msg := msg.(type) {
	case shown, gameDeleted:
		return h.reload()
	case historyLoaded:
		h.loaded = true
		h.games = nil
		h.stats = msg.stats
		h.flash = errorMessage(msg.err)
		h.addPage(msg.page)
	case olderGamesLoaded:
		h.addPage(msg.page)
	case rowClicked:
		return h.scroll(msg.row - h.cursor)
	case tea.KeyPressMsg:
		return h.press(msg)
	}
	return nil
}

// reload reads as far as the cursor has got, so that it stays in its place.
func (h *historyView) reload() tea.Cmd {
	games := h.visit.History
	size := h.cursor + historyPage
	return h.await(h, func(ctx context.Context) tea.Msg {
		page, listErr := games.List(ctx, model.Page{Size: size})
		stats, statsErr := games.Stats(ctx)
		return historyLoaded{page, stats, cmp.Or(listErr, statsErr)}
	})
}

func (h *historyView) addPage(page history.Page) {
	h.games = append(h.games, page.Games...)
	h.next = page.Next
	h.cursor = draw.Clamp(h.cursor, 0, len(h.games)-1)
}

func (h *historyView) scroll(by int) tea.Cmd {
	h.cursor = draw.Clamp(h.cursor+by, 0, len(h.games)-1)
	if h.next == nil || h.cursor+readAhead < len(h.games) {
		return nil
	}
	games := h.visit.History
	next := *h.next
	return h.await(h, func(ctx context.Context) tea.Msg {
		page, err := games.List(ctx, next)
		if err != nil {
			return failed{err}
		}
		return olderGamesLoaded{page}
	})
}

func (h *historyView) press(press tea.KeyPressMsg) tea.Cmd {
	switch {
	case key.Matches(press, keys.UpDown):
		_, dy := keys.Direction(press)
		return h.scroll(dy)
	case key.Matches(press, keys.PageDown):
		return h.scroll(pageStep)
	case key.Matches(press, keys.PageUp):
		return h.scroll(-pageStep)
	case key.Matches(press, keys.Statistics):
		h.statsOnly = !h.statsOnly
		return nil
	case len(h.games) > 0 && !h.statsOnly:
		return h.pressOnGame(press, h.games[h.cursor])
	}
	return h.commonKey(press)
}

func (h *historyView) pressOnGame(press tea.KeyPressMsg, chosen model.Summary) tea.Cmd {
	v := h.visit
	switch {
	case key.Matches(press, keys.Enter) && chosen.Resumable():
		return h.openGame(func(ctx context.Context) (*match.Handle, error) { return v.Games.Open(ctx, chosen.ID) })
	case key.Matches(press, keys.Enter, keys.Replay):
		return h.openPast(func(ctx context.Context) (review.Game, error) { return v.History.Replay(ctx, chosen.ID) }, newReplayView)
	case key.Matches(press, keys.Review):
		return h.askIfHelp(chosen.Resumable() && !chosen.Assisted && chosen.Room == "", "review", func() tea.Cmd { return h.openReview(chosen.ID) })
	case key.Matches(press, keys.Delete):
		return h.ask("Delete game "+gameNumber(chosen.ID)+" for good?", h.deleteChosen)
	}
	return h.commonKey(press)
}

func (a *app) openReview(id model.GameID) tea.Cmd {
	games := a.visit.History
	return a.openPast(func(ctx context.Context) (review.Game, error) { return games.Review(ctx, id) }, newReviewView)
}

func (h *historyView) deleteChosen() tea.Cmd {
	games := h.visit.History
	id := h.games[h.cursor].ID
	return h.await(h, func(ctx context.Context) tea.Msg {
		if err := games.Delete(ctx, id); err != nil {
			return failed{err}
		}
		return gameDeleted{}
	})
}
