import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { decodeText } from './text-encoding.ts';

const SAMPLES = {
  gbk: ['狗', '你好', '张三,李四', '王婷', 'name\n灯塔\n', 'iPhone壳', 'T恤，3件', '朱镕基先生', '联通'],
  cp1252: ['Café', 'Cafés', 'Größe', 'São João; ação', 'AÇÃO', 'Äpfel und Öl', '“quoted” – 5 €', 'señor,año', '£5 ½'],
  big5: ['這是一個用來測試編碼的句子，我們希望它可以被正確地讀出來，而且不會有任何的問題。'],
  shift_jis: ['これは文字コードを確かめるための文章です。正しく読めることを期待しています。'],
  'euc-kr': ['이것은 인코딩을 확인하기 위한 문장입니다. 우리는 이 문장이 제대로 읽히기를 바랍니다.'],
  cp1251: ['Это предложение написано для того, чтобы проверить, как читается текст на русском языке.'],
  cp1250: [
    'To zdanie zostało napisane po to, aby sprawdzić, czy tekst w języku polskim jest poprawnie odczytywany przez program i czy nie ma w nim błędów.',
  ],
  utf16le: ['no byte order mark'],
  utf16be: ['no byte order mark'],
  utf8: ['é', '猫', ''],
};

test.each(Object.entries(SAMPLES).flatMap(([encoding, texts]) => texts.map((text) => [encoding, text])))(
  'reads %s: %j',
  (encoding, text) => expect(decodeText(iconv.encode(text, encoding))).toBe(text),
);
