Set FontFamily "JetBrains Mono"
Set FontSize 15
Set Theme "Catppuccin Mocha"
Set Padding 12
Set Width 850
Set Height 514
Set Framerate 15
Set TypingSpeed 250ms
