'use strict';

module.exports =
  'en-US en-US en-US en en-GB en-CA en-AU en-IN de-DE de-CH fr-FR es-ES es-MX it-IT pt-BR nl-NL ' +
  'sv-SE pl-PL ru-RU tr-TR ja-JP ko-KR zh-CN zh-TW ar-EG he-IL hi-IN th-TH fa-IR';
