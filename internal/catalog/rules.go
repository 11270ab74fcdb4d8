package catalog

var marblesRules = []string{
	"Take turns to take marbles from one heap. You must take a square number: 1, 4, 9, 16, 25 and so on.",
	"Whoever takes the last marble of the whole game loses, unless you choose the other ending in the options. Emptying one heap ends nothing.",
}

var castleRules = []string{
	"Each round both builders pick a tool. It adds a random number of feet from its range, every number as likely as the next.",
	"When a round ends with a castle at the goal, usually 100 feet, the taller castle wins. Equal heights are a draw.",
}

var beachRules = []string{
	"Each round everyone picks one action in secret, and all are revealed together. To win, end a round with 100 feet and three turrets; the tallest such castle wins. After round 20 the tide comes in, and the most turrets, then the most feet, win.",
	"Water: on wet sand building is free. On damp sand a bucket needs 1 water and a shovel 2, and on dry sand twice that. The pail needs none. With too little, your roll is halved. Fetching fills your tank to 5, and your moat stops any knock that round.",
	"Turrets cost 2 water, and you can make them from 25, 50 and 75 feet. Each makes your height safe from knocks for good, and adds 10% to your later building.",
	"Finds: at 30 and 60 feet you find a crate of two tools, and may use one of them once. A new crate replaces an unused one.",
	"Knocks: twice a game, swing at your tallest rival if they are 1 to 40 feet ahead, above their safe height, and lost no sand last round. They lose 10 to 20 feet, never going below their safe height. You gain what fell, and at least 5.",
}
